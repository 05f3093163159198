"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Method = Annotated[
    str,
    Option("--method", "-m", help="neural, werdy, rst, mfs, lesk, degree, pagerank, ims, rst-sum or rst-DIMENSION."),
]
MinConfidence = Annotated[float, Option(help="Leave out the senses that are less likely than this (0 to 1).")]
Pruning = Annotated[bool | None, Option(help="Prune verb senses by frame and object.", show_default=False)]
Backoff = Annotated[bool | None, Option(help="With no single best sense, take the most frequent.", show_default=False)]
Entries = Annotated[str | None, Option(help="Whose senses compete: likeliest, any-pos or overlapping.")]
Coarse = Annotated[bool, Option("--coarse", help="Choose among clusters of near senses.")]
Threads = Annotated[int | None, Option(help="By default, every core that the process may use.")]
Encoding = Annotated[str | None, Option(help="By default UTF-8, UTF-16 or Windows-1252, whichever it is.")]
Files = Annotated[list[Path] | None, Argument(help="Files or folders; else standard input.", show_default=False)]
TextColumn = Annotated[str, Option(help="The column or field with the text.")]
IdColumn = Annotated[str | None, Option(help="By default id, or else the file and the record's number.")]
