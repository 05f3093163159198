import functools
import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from polyseme import InputError, UnavailableError, downloads

FILE, CONTENT = "sample/words.txt", b"some words\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A mirror with one pinned file, and an empty cache."""
    pinned = {"url": "unused", "sha256": hashlib.sha256(CONTENT).hexdigest(), "bytes": len(CONTENT)}
    index = {"files": {FILE: pinned}, "resources": {"sample": {"description": "", "licence": "", "files": [FILE]}}}
    monkeypatch.setattr(downloads, "_index", lambda: index)
    (tmp_path / "mirror" / "sample").mkdir(parents=True)
    (tmp_path / "mirror" / FILE).write_bytes(CONTENT)
    monkeypatch.setenv("POLYSEME_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "mirror"


def test_a_file_is_fetched_once(folder):
    assert not downloads.resource("sample").is_cached
    downloads.fetch(FILE)
    (folder / FILE).unlink()
    assert downloads.fetch(FILE).read_bytes() == CONTENT
    assert downloads.resource("sample").is_cached


def test_a_mirror_may_be_a_url(folder, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("POLYSEME_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        assert downloads.fetch(FILE).read_bytes() == CONTENT
        server.shutdown()


def test_a_damaged_cache_repairs_itself(folder):
    downloads.fetch(FILE).write_bytes(CONTENT[:4])
    assert downloads.fetch(FILE).read_bytes() == CONTENT


def test_several_may_fill_the_cache_at_once(folder):
    with ThreadPoolExecutor(8) as pool:
        assert {path.read_bytes() for path in pool.map(downloads.fetch, [FILE] * 8)} == {CONTENT}


def test_a_changed_file_is_refused_and_not_kept(folder):
    (folder / FILE).write_bytes(b"other words\n")
    with pytest.raises(UnavailableError, match="wrong checksum"):
        downloads.fetch(FILE)
    assert not downloads.resource("sample").is_cached


def test_an_unknown_name_lists_the_known_ones(folder):
    with pytest.raises(InputError, match="choose from sample"):
        downloads.resource("other")


def test_the_command_fetches_every_pinned_file(run, mirror, tmp_path):
    env = {"POLYSEME_CACHE": str(tmp_path)}
    assert " cached " not in run("data", env=env).stdout
    assert run("data", "all", env=env).stdout.count(" cached ") == len(downloads.resources())
