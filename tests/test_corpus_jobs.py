"""Whole jobs: their output, and what becomes of it when they are stopped."""

import gzip
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from polyseme import InputError, Source
from polyseme.corpus import job, processes
from polyseme.corpus.inputs import Inputs
from polyseme.corpus.job import Job, run_here
from polyseme.formats import writers
from polyseme.settings import Settings

# The spaces make several batches of few words.
SOURCES = [Source(f"She turned down {number} offers from the bank." + " " * 300, str(number)) for number in range(400)]
LINES = [json.dumps({"id": source.id, "text": source.text}) + "\n" for source in SOURCES]
CORPUS = "".join([LINES[0], "broken\n", *LINES[1:], "broken too\n"])
FOUR = Path("four.jsonl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(CORPUS)
    FOUR.write_text("".join(LINES[:4]))


@pytest.fixture(scope="module")
def documents(tagger):
    return list(tagger.tag_many(SOURCES))


@pytest.fixture(scope="module")
def expected(documents):
    return writers.dumps(documents)


def tag(source, output, settings=None, runner=run_here, **options):
    return Job(Inputs([Path(source)]), settings or Settings(), Path(output), **options).run(runner)


def stop_early(source, output):
    def first_batch_only(task, batches, workers):
        yield task.run(next(batches))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tag(source, output, runner=first_batch_only)


@contextmanager
def started(*arguments, **options):
    """The command, in a process group of its own as a shell would start it."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-m", "polyseme", "tag", *arguments]
    # If the tests run in a script's background, the command would inherit that Ctrl-C is ignored.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, start_new_session=True, **pipes | heeding | options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(path, process):
    deadline = time.monotonic() + 180
    while not Path(path).exists():
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.01)


def feed(process):
    """Standard input stays open, so the job cannot end before the test has stopped it."""
    process.stdin.write(CORPUS.encode())
    process.stdin.flush()
    wait_for("out.jsonl.partial/journal", process)


def rejected(output):
    return [json.loads(line) for line in Path(f"{output}.rejected").read_text().splitlines()]


def test_bad_records_and_foreign_text_are_reported_and_the_rest_go_on(run):
    german = "Der Hund ist nicht mit den Kindern in die Schule gegangen, weil er sich nicht wohl fühlte."
    done = run("tag", "--input-format", "csv", stdin=f'id,text\na,Dogs bark.\nb,No, no\nc,"{german}"\n'.encode())
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["id"], len(line["mentions"])) for line in lines] == [("a", 2), ("c", 0)]
    assert "set aside standard input, line 3: the row has 3 cells" in done.stderr
    assert "standard input, line 4: the text is not English" in done.stderr
    assert done.returncode == 3


@pytest.mark.parametrize("format", ["jsonl", "csv", "conllu", "html"])
def test_the_output_is_written_as_it_is_named(format, documents):
    assert tag(FOUR, f"out.{format}.gz") == 0
    assert gzip.decompress(Path(f"out.{format}.gz").read_bytes()).decode() == writers.dumps(documents[:4], format)
    assert [path.name for path in Path().glob("out*")] == [f"out.{format}.gz"]


def test_a_table_in_a_file_has_no_styles():
    tag(FOUR, "out.txt", format="table")
    assert "  turned down  turn_down%2:40:00::" in Path("out.txt").read_text()


def test_parquet_has_a_row_a_mention_also_after_resuming(expected):
    stop_early("in.jsonl", "out.parquet")
    assert tag("in.jsonl", "out.parquet") == 2
    assert pq.read_table("out.parquet").to_pylist() == [
        {"id": line["id"], "start": mention["spans"][0][0], "end": mention["spans"][-1][1], **mention}
        for line in map(json.loads, expected.splitlines())
        for mention in line["mentions"]
    ]


def test_parquet_has_its_columns_with_extras_and_with_no_rows():
    tag(FOUR, "out.parquet", extras=["alternatives,supersense,dictionary"])
    row = pq.read_table("out.parquet").to_pylist()[-1]
    assert (row["text"], row["supersense"], row["alternatives"][0]["key"][:5]) == ("bank", "noun.group", "bank%")
    FOUR.write_text("")
    tag(FOUR, "empty.parquet")
    assert pq.read_table("empty.parquet").shape == (0, 13)


def test_many_cores_use_processes_for_a_long_job_only_and_give_the_same(monkeypatch, expected):
    asked, run_all = [], processes.run_all
    monkeypatch.setattr(job, "_CHARACTERS_FOR_PROCESSES", 50_000)
    monkeypatch.setattr(processes, "run_all", lambda task, batches, n: asked.append(n) or run_all(task, batches, 2))
    tag(FOUR, "short.jsonl", Settings(threads=8))
    tag("in.jsonl", "out.jsonl", Settings(threads=8))
    assert asked == [8]
    assert Path("out.jsonl").read_text() == expected


def test_a_killed_job_resumes_with_nothing_lost_or_doubled(run, expected):
    arguments = ["--input-format", "jsonl", "--output", "out.jsonl"]
    with started(*arguments, "--threads", "1") as process:
        feed(process)
        with pytest.raises(InputError, match="another job"):
            tag(FOUR, "out.jsonl", overwrite=True)
        process.kill()
    assert not Path("out.jsonl").exists()
    done = run("tag", *arguments, stdin=CORPUS.encode())
    assert "resuming out.jsonl after" in done.stderr
    assert "2 records set aside in out.jsonl.rejected" in done.stderr
    assert Path("out.jsonl").read_text() == expected
    assert [(bad["place"], bad["content"]) for bad in rejected("out.jsonl")] == [
        ("standard input, line 2", "broken"),
        ("standard input, line 402", "broken too"),
    ]
    assert (done.returncode, Path("out.jsonl.partial").exists()) == (3, False)


def test_a_job_resumes_after_the_disk_refused_half_a_record(expected, capsys):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(expected) // 2,) * 2)

    with started("in.jsonl", "-o", "out.jsonl", preexec_fn=limit) as process:
        assert process.communicate()[1].decode().splitlines()[-1].startswith("polyseme: cannot write out.jsonl")
    assert process.returncode == 1
    assert tag("in.jsonl", "out.jsonl") == 2
    assert "resuming" in capsys.readouterr().err
    assert Path("out.jsonl").read_text() == expected


def test_other_settings_or_records_do_not_resume(documents, monkeypatch):
    stop_early("in.jsonl", "out.jsonl")
    with pytest.raises(InputError, match="started with method 'neural', not 'mfs'"):
        tag("in.jsonl", "out.jsonl", Settings("mfs"))
    with pytest.raises(InputError, match="started with add"):
        tag("in.jsonl", "out.jsonl", extras=["tokens"])
    with monkeypatch.context() as patch, pytest.raises(InputError, match="started with model"):
        patch.setattr("polyseme.corpus.output.MODEL", Path("out.jsonl.partial"))
        tag("in.jsonl", "out.jsonl")
    Path("in.jsonl").write_text(CORPUS.replace("bank", "tank", 1))
    with pytest.raises(InputError, match="not the same as before"):
        tag("in.jsonl", "out.jsonl")
    Path("out.jsonl.partial/data").write_text("")
    with pytest.raises(InputError, match="damaged"):
        tag("in.jsonl", "out.jsonl")
    assert tag(FOUR, "out.jsonl", overwrite=True) == 0
    assert Path("out.jsonl").read_text() == writers.dumps(documents[:4])


def test_earlier_output_is_replaced_only_when_asked_and_only_by_a_whole_one(documents):
    Path("out.jsonl").write_text("earlier")
    with pytest.raises(InputError, match="--overwrite"):
        tag(FOUR, "out.jsonl")
    Path("bad.csv").write_text("body\nGo.")
    with pytest.raises(InputError, match="no column"):
        tag("bad.csv", "out.jsonl", overwrite=True)
    assert {path.name: path.read_text() for path in Path().glob("out*")} == {"out.jsonl": "earlier"}
    tag(FOUR, "out.jsonl", overwrite=True)
    assert Path("out.jsonl").read_text() == writers.dumps(documents[:4])


def test_an_input_is_never_overwritten():
    Path("link.jsonl").symlink_to("in.jsonl")
    for source, output in [("in.jsonl", "in.jsonl"), ("in.jsonl", "link.jsonl"), (".", "in.jsonl")]:
        with pytest.raises(InputError, match="one of the inputs"):
            tag(source, output, overwrite=True)
    assert Path("in.jsonl").read_text() == CORPUS


def test_a_folder_job_does_not_read_its_own_output(documents):
    Path("in.jsonl").unlink()
    with Path("z.jsonl").open("w") as output, started(".", stdout=output) as process:
        assert (process.communicate()[1], process.returncode) == (b"", 0)
    assert Path("z.jsonl").read_text() == writers.dumps(documents[:4])


def test_a_terminal_gets_a_table_and_empty_input_an_empty_result(run):
    ours, theirs = pty.openpty()
    with os.fdopen(ours, "rb", 0) as screen, os.fdopen(theirs) as terminal:
        with started("--input-format", "tokens", stdout=terminal) as process:
            assert process.communicate(b"She turned it down .")[1] == b""
        assert b"\x1b[36mturned ... down" in screen.read(4096)
    assert json.loads(run("tag").stdout) == {"format": 1, "id": None, "text": "", "mentions": []}


def test_a_closed_pipe_prints_nothing():
    Path("in.jsonl").write_text("".join(LINES))
    with started("in.jsonl") as process:
        assert json.loads(process.stdout.readline())["id"] == "0"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_their_job_and_without_a_traceback(stop):
    Path("in.jsonl").write_text(CORPUS * 50)
    with started("in.jsonl", "-o", "out.jsonl", "--workers", "2") as process:
        wait_for("out.jsonl.partial/journal", process)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        errors = process.communicate(timeout=60)[1]  # the pipe stays open as long as a worker lives
    assert b"Traceback" not in errors
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    monkeypatch.setattr("polyseme.corpus.report._SECONDS_BEFORE_BAR", 0)
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    with os.fdopen(theirs, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        tag(FOUR, "out.jsonl")
    shown = b""
    with os.fdopen(ours, "rb", 0) as screen, suppress(OSError):
        while part := screen.read(4096):
            shown += part
    assert b"100%" in shown
    assert b"4 records" in shown


def ray_actors(process):
    listed = subprocess.run(["ps", "-Awwo", "pid=,ppid=,args="], capture_output=True, text=True, check=True).stdout
    rows = [line.split(maxsplit=2) for line in listed.splitlines()]
    family = [str(process.pid)]
    for member in family:
        family += [pid for pid, parent, *_ in rows if parent == member]
    return [int(pid) for pid, _, *name in rows if pid in family and "ray::MapWorker" in "".join(name)]


def test_ray_gives_the_local_output_also_after_its_workers_are_killed(expected):
    Path("in.jsonl").write_text("".join(LINES) * 2)
    with started("in.jsonl", "-o", "out.jsonl", "--ray", "local", "--workers", "2") as process:
        wait_for("out.jsonl.partial/journal", process)
        actors = ray_actors(process)
        for actor in actors:
            os.kill(actor, signal.SIGKILL)
        assert actors
        assert Path("out.jsonl.partial/data").stat().st_size < len(expected) * 2
        assert (process.communicate(timeout=180)[0], process.returncode) == (b"", 0)
    assert Path("out.jsonl").read_text() == expected * 2


def test_datasets_can_send_the_tagger_to_its_processes(tagger, documents, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    def add_senses(batch):
        return {"senses": [[mention.sense.key for mention in own.mentions] for own in tagger.tag_many(batch["text"])]}

    dataset = datasets.Dataset.from_dict({"text": [source.text for source in SOURCES[:4]]})
    senses = list(dataset.map(add_senses, batched=True, num_proc=2)["senses"])
    assert senses == [[mention.sense.key for mention in document.mentions] for document in documents[:4]]
