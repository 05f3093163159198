"""Reading corpora, as people and scripts save them."""

import bz2
import csv
import gzip
import io
import json
import lzma
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from polyseme import InputError
from polyseme.corpus import csv_rows
from polyseme.corpus.inputs import Inputs
from polyseme.corpus.records import Columns

PAIRS = [("a", 'She said "no", then left.'), ("b", "The café; it closed."), ("c", "")]
CSV = 'id,text\na,"She said ""no"", then left."\nb,The café; it closed.\nc,\n'
JSONL = "".join(json.dumps({"id": id, "text": text}, ensure_ascii=False) + "\n" for id, text in PAIRS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(*paths, **options):
    """The good records' ids and texts, and the bad ones' places and problems."""
    records = list(Inputs(paths, **options))
    good = [(record.source.id, record.source.text) for record in records if not record.problem]
    return good, {record.place: record.problem for record in records if record.problem}


@pytest.mark.parametrize(("name", "content"), [("in.csv", CSV), ("in.jsonl", JSONL)], ids=["csv", "jsonl"])
@pytest.mark.parametrize(
    "change",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n \n"),
        str.rstrip,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("text", "Text ").replace("id", "ID", 1),
        lambda text: gzip.compress(text.encode()),
        lambda text: gzip.compress(text.encode("utf-16")),
        lambda text: bz2.compress(text.encode()),
        lambda text: lzma.compress(text.encode()),
    ],
)
def test_the_way_of_saving_makes_no_difference(name, content, change):
    assert read(save(name, change(content))) == (PAIRS, {})


@pytest.mark.parametrize(
    "content",
    [
        'id;text\na;"She said ""no"", then left."\nb;"The café; it closed."\n;\nc;\n',
        'id\ttext\na\tShe said "no", then left.\nb\tThe café; it closed.\nc\t\n',
        'id, text\na, "She said ""no"", then left."\nb, The café; it closed.\nc, \n',
        "sep=,\n" + CSV,
        "Survey of 2024,\nExported on Monday\n,\n" + CSV,
        "Text,\n\n" + CSV,
        CSV.replace("\n", ",,\n"),
        CSV.replace("b,", "\ufeffid,text\nb,"),
    ],
)
def test_spreadsheets(content):
    assert read(save("in.csv", content)) == (PAIRS, {})


def test_a_lone_column_keeps_its_commas_and_gets_numbers_for_ids():
    good, bad = read(save("in.csv", "text\nWell, no; never.\n\nYes.\n"))
    assert (good, bad) == ([("in.csv:1", "Well, no; never."), ("in.csv:2", "Yes.")], {})


def test_tab_separated_text_may_open_with_a_quotation():
    assert read(save("in.tsv", 'id\ttext\na\t"Go," he said.\nb\tNo.\n'))[0] == [("a", '"Go," he said.'), ("b", "No.")]


def test_a_cell_may_be_a_book():
    assert read(save("in.csv", f"id,text\na,{'word ' * 100_000}\n"))[0] == [("a", "word " * 100_000)]


@given(st.lists(st.text(st.sampled_from('ab ,;|"\t\n\ré'))), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_saves_is_read_back(texts, separator):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    file.seek(0)
    assert [row.text for row in csv_rows.read(file, "in.csv", Columns(), None)] == texts


def test_bad_rows_have_their_lines_and_take_no_others_with_them():
    good, bad = read(save("in.csv", 'id,text\na,"Two\nlines."\nb,"Open\nc,Fine.\nd,Yes, but\ne\nf,"Last."\n'))
    assert good == [("a", "Two\nlines."), ("c", "Fine."), ("f", "Last.")]
    assert list(bad) == ["in.csv, line 4", "in.csv, line 6", "in.csv, line 7"]
    assert "quotation mark" in bad["in.csv, line 4"]
    assert "3 cells" in bad["in.csv, line 6"]


def test_bad_json_lines():
    lines = ['{"body": "x"}', '{"id": 0, "text": "Go."}', '{"text": "Cut', "[1]", '{"text": 7}', "[" * 100_000]
    good, bad = read(save("in.jsonl", "\n".join([*lines, '{"text": null}', '{"text": NaN, "id": NaN}'])))
    assert good == [("0", "Go."), ("in.jsonl:7", ""), ("in.jsonl:8", "")]
    assert list(bad) == [f"in.jsonl, line {number}" for number in (1, 3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "Report\nkey;body\n1;Go.\n", r"no column 'text' \(it has 'key', 'body'\).*--text-column"),
        ("in.csv", "text,text\na,b\n", "2 columns named 'text'"),
        ("in.csv", CSV.encode("utf-16-le"), "--encoding"),
        ("in.jsonl", '{"body": "Go."}\n' * 200, r"no column 'text' \(it has 'body'\)"),
        ("in.json", '[{"text": "Go."}]', "a JSON array"),
        ("in.json", '{\n "text": "Go."\n}', "many lines"),
        ("in.parquet", "id,text\n", "not a whole Parquet file"),
        ("in.txt", b"\x89PNG\0\0\0", "binary"),
        ("in.txt.gz", gzip.compress(b"Go on.")[:-6], "check that it is whole"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("in.") else "",
)
def test_an_unusable_file_is_an_error_alone_and_set_aside_among_others(name, content, message):
    with pytest.raises(InputError, match=message):
        read(save(name, content))
    good, bad = read(Path(name), save("other.txt", "Go."))
    assert (good, list(bad)) == ([("other.txt", "Go.")], [name])


def test_a_truncated_archive_gives_the_records_before_the_cut():
    whole = gzip.compress("".join(f'{{"text": "{number}"}}\n' for number in range(50_000)).encode())
    good, bad = read(save("in.jsonl.gz", whole[: len(whole) // 2]))
    assert [text for _, text in good] == [str(number) for number in range(len(good))]
    assert list(bad) == [f"all after in.jsonl.gz, line {len(good)}"]


@pytest.mark.parametrize("content", ["", "\n", "id,text\n"])
def test_an_empty_table_has_no_records(content):
    assert read(save("in.csv", content)) == ([], {})


def test_named_columns_and_encoding():
    path = save("in.dat", "Ключ,Body,text\n1,Go.,no\n".encode("koi8-r"))
    assert read(path, format="csv", columns=Columns("body", "ключ"), encoding="koi8-r") == ([("1", "Go.")], {})
    with pytest.raises(InputError, match="--id-column"):
        read(save("in.csv", CSV), columns=Columns(id="key"))
    with pytest.raises(InputError, match="--encoding"):
        read(Path("in.csv"), encoding="klingon")
    with pytest.raises(InputError, match="--input-format"):
        read(path, columns=Columns("body"))


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.binary()])
def test_parquet(kind):
    texts = pa.array([text or None for _, text in PAIRS]).cast(kind)
    pq.write_table(pa.table({"Text": texts, "id": list("abc")}), "in.parquet.gz", row_group_size=2, compression="gzip")
    assert read(Path("in.parquet.gz")) == (PAIRS, {})


def test_a_folder_is_read_by_name_with_each_file_in_its_own_format():
    for name in ("in/b.txt", "in/a/z.md", "in/.git/config", "in/_SUCCESS", "in/out.jsonl.partial/data"):
        save(name, "Go.")
    with xopen("in/c.NDJSON.zst", "w") as file:
        file.write(JSONL)
    save("in/d.conllu", "# newdoc id = tree\n1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n")
    Path("in/a/circle").symlink_to("..")
    assert read(Path("in")) == ([("in/a/z.md", "Go."), ("in/b.txt", "Go."), *PAIRS, ("tree", "Go")], {})


@pytest.mark.parametrize(("name", "content"), [("in.csv", CSV), ("in.jsonl", JSONL)], ids=["csv", "jsonl"])
def test_the_first_record_comes_before_the_file_is_read(name, content):
    inputs = Inputs([save(name, content * 20_000)])
    next(iter(inputs))
    assert 0 < inputs.bytes_read < inputs.total_bytes() / 10
