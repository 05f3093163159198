"""polyseme topics"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from polyseme.cli import options
from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme.analysis.source import Source
    from polyseme.corpus.records import Record


def topics(
    files: options.Files = None,
    text: Annotated[str | None, Option("--text", "-t", help="Use this text instead of files.")] = None,
    method: options.Method = "neural",
    dimension: Annotated[
        list[str] | None,
        Option("--dimension", "-d", help="domains, affect, sumo or taxonomy. By default, the first three."),
    ] = None,
    top: Annotated[int, Option(min=1, help="How many concepts to show in each dimension.")] = 8,
    tree: Annotated[bool, Option("--tree", help="Give the trees of concepts too.")] = False,
    svg: Annotated[Path | None, Option(help="Draw one document's trees in this .svg file.")] = None,
    as_json: Annotated[bool, Option("--json", help="Write a JSON object a document.")] = False,
    input_format: Annotated[str | None, Option(help="As for `tag`; by default as each file is named.")] = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    min_confidence: options.MinConfidence = 0,
    threads: options.Threads = None,
) -> None:
    """Say what each text is about: its domains, emotions and SUMO concepts, ranked."""
    from polyseme.corpus.inputs import Inputs
    from polyseme.corpus.records import Columns
    from polyseme.formats import concept_tree
    from polyseme.formats.terminal import BOLD, printable, styled
    from polyseme.formats.topics import record, render, trees_of
    from polyseme.lexicon.linked import LINKED
    from polyseme.methods.association import association
    from polyseme.tagger import load
    from polyseme.topics import topics as topics_of

    problems: list[str] = []
    sources: Iterable[Source] = _sources(
        Inputs(files or (), text, input_format, Columns(text_column, id_column), encoding), problems
    )
    dimensions = [name.strip().lower() for given in dimension or LINKED for name in given.split(",")]
    for name in dimensions:
        association(name)  # a missing resource is named before any text is tagged
    if svg and svg.suffix.lower() != ".svg":
        raise InputError(f"--svg would write to {svg}; give it a name that ends in .svg")
    if svg and len(sources := list(islice(sources, 2))) > 1:
        raise InputError("--svg draws one document, but there are several; give them one at a time")
    for document in load(method, min_confidence=min_confidence, threads=threads).tag_many(sources):
        found = topics_of(document, dimensions)
        if as_json:
            typer.echo(json.dumps({"id": document.id, **record(found, top, tree)}))
        else:
            heading = styled(f"== {printable(document.id)}", BOLD) + "\n" if document.id else ""
            drawn = f"\n{concept_tree.render(trees_of(found), 2 * top)}\n" if tree else ""
            typer.echo(f"{heading}{render(found, top)}\n{drawn}")
        if svg:
            svg.write_text(concept_tree.svg(trees_of(found), 2 * top), "utf-8")
    if problems:
        raise InputError(f"{len(problems):,} could not be read and were left out; the first is {problems[0]}")


def _sources(records: Iterable["Record"], problems: list[str]) -> Iterator["Source"]:
    """The good records' texts. What is wrong with the others is added to `problems`."""
    for record in records:
        if record.problem:
            problems.append(f"{record.place}: {record.problem}")
        else:
            yield record.source
