import json
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import httpx
import pytest
from fastapi.testclient import TestClient

from benchmarks.serving import served
from polyseme import Tagger, UnavailableError
from polyseme.formats.writers import dumps
from polyseme.server import Access, Limits, create_app

OFFER = "She turned the job offer down."


def client_of(**options):
    return TestClient(create_app(**options), base_url="http://localhost:8000")


@pytest.fixture(scope="module")
def client():
    return client_of()


@pytest.mark.parametrize("format", ["jsonl", "conllu", "csv", "html"])
def test_tagging_gives_the_librarys_answer(client, tagger, format):
    answer = client.post("/tag", json={"text": OFFER, "format": format, "add": ["full"]})
    assert answer.text == dumps([tagger.tag(OFFER)], format, ["full"])


def test_a_request_chooses_its_method_and_confidence(client):
    text = "The bank lent her money."
    first_senses = client.post("/tag", json={"text": text, "method": "mfs", "id": "a"}).json()
    assert (first_senses["id"], first_senses["mentions"][0]["number"]) == ("a", 1)
    assert client.post("/tag", json={"text": text}).json()["mentions"][0]["number"] == 2
    assert client.post("/tag", json={"text": text, "min_confidence": 1}).json()["mentions"] == []


@pytest.mark.parametrize("format", ["json", "conllu", "csv", "html"])
def test_half_an_emoji_is_no_failure(client, format):
    body = json.dumps({"text": "dogs\ud83d \0 bark", "id": "\ud83d", "format": format})
    answer = client.post("/tag", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, "dog%1:05:00::" in answer.text) == (200, True)


def test_either_word_of_a_split_expression_gives_the_whole(client):
    turned, down, she = (
        client.post("/disambiguate", json={"text": OFFER, "start": start, "end": end}).json()
        for start, end in [(4, 10), (25, 29), (0, 3)]
    )
    assert turned == down
    assert (down["spans"], down["synonyms"][0], she) == ([[4, 10], [25, 29]], "refuse", None)


def test_lookup_explanation_and_health(client):
    senses = client.get("/lookup", params={"query": "wept", "pos": "v"}).json()
    assert (senses[0]["lemma"], senses[0]["synonyms"], senses[0]["hypernyms"]) == (
        "weep",
        ["cry"],
        ["express_emotion.v.01"],
    )
    assert client.get("/lookup", params={"query": "qqq"}).json() == []
    assert client.get("/lookup", params={"query": "qqq%1:05:00::"}).status_code == 404
    (verb,) = client.post("/explain", json={"text": OFFER}).json()["sentences"][0]["verbs"]
    assert verb["clauses"][0]["type"] == "SVO"
    assert client.get("/health").json().items() >= {"status": "ok", "queue": 0, "max_body": 1_000_000}.items()


def test_the_routes_are_documented(client):
    assert set(client.get("/openapi.json").json()["paths"]) == {
        "/tag",
        "/disambiguate",
        "/lookup",
        "/explain",
        "/health",
    }


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/tag", {}, "text: Field required"),
        ("/tag", [], "not a JSON object"),
        ("/tag", {"text": "a", "metod": "mfs"}, "metod"),
        ("/tag", {"text": "a", "method": "best"}, "choose from neural"),
        ("/tag", {"text": "a", "add": ["colour"]}, "cannot add"),
        ("/tag", {"text": "a", "min_confidence": 2}, "from 0 to 1"),
        ("/disambiguate", {"text": "a", "start": 0, "end": 9}, "outside the text"),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, body, message):
    answer = client.post(path, json=body)
    assert answer.status_code == 422
    assert message in answer.json()["detail"]


def test_a_body_in_another_type_or_encoding_gets_the_remedy(client):
    latin = client.post("/tag", content=b'{"text": "caf\xe9"}', headers={"Content-Type": "application/json"})
    assert (latin.status_code, "UTF-8" in latin.json()["detail"]) == (422, True)
    assert "Content-Type" in client.post("/tag", data={"text": OFFER}).json()["detail"]


def test_a_method_without_its_data_is_reported(client):
    answer = client.post("/tag", json={"text": OFFER, "method": "ims"})
    assert (answer.status_code, "train-ims" in answer.json()["detail"]) == (501, True)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:9", 200),
        ("[::1]:9", 200),
        ("LOCALHOST", 200),
        ("other.test", 400),
        ("localhost.test", 400),
        ("[", 400),
    ],
)
def test_the_host_header_is_checked(client, host, status):
    assert client.get("/health", headers={"Host": host}).status_code == status


def test_other_sites_and_names_only_if_asked(client):
    preflight = {"Origin": "https://app.test", "Access-Control-Request-Method": "POST"}
    refused = client.options("/tag", headers=preflight)
    assert (refused.status_code, refused.headers.get("access-control-allow-origin")) == (403, None)
    assert client.post("/tag", json={"text": OFFER}, headers={"Origin": "http://localhost:9"}).status_code == 403
    assert client.post("/tag", json={"text": OFFER}, headers={"Origin": "http://localhost:8000"}).status_code == 200

    asked = client_of(access=Access(("Senses.test:80",), ("https://app.test/",)))
    allowed = asked.options("/tag", headers=preflight | {"Access-Control-Request-Headers": "content-type"})
    assert (allowed.status_code, allowed.headers["access-control-allow-origin"]) == (200, "https://app.test")
    assert asked.get("/health", headers={"Origin": "https://other.test"}).status_code == 403
    assert asked.get("/health", headers={"Host": "senses.test"}).status_code == 200


def test_a_large_body_gets_413():
    small, headers = client_of(limits=Limits(body_bytes=100)), {"Content-Type": "application/json"}
    body = b'{"text": "dogs"}'.ljust(100)
    assert small.post("/tag", content=body, headers=headers).status_code == 200
    for content in (body + b" ", iter([body, b" "])):  # with a stated length, and chunked
        answer = small.post("/tag", content=content, headers=headers)
        assert (answer.status_code, "--max-body" in answer.json()["detail"]) == (413, True)


def test_a_full_queue_gets_503_and_recovers(monkeypatch):
    started, released, tag = threading.Event(), threading.Event(), Tagger.tag

    def slow_tag(self, text):
        started.set()
        released.wait(30)
        return tag(self, text)

    with client_of(limits=Limits(queue=1)) as client, ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(Tagger, "tag", slow_tag)
        first = pool.submit(client.post, "/tag", json={"text": OFFER})
        started.wait(30)
        refused, health = client.post("/tag", json={"text": OFFER}), client.get("/health")
        released.set()
        assert (refused.status_code, refused.headers["retry-after"], health.json()["queue"]) == (503, "1", 1)
        assert first.result().status_code == client.post("/tag", json={"text": OFFER}).status_code == 200


def test_a_fault_is_logged_without_the_text(client, monkeypatch, caplog):
    monkeypatch.setattr(Tagger, "tag", lambda self, source: {}[source.text])
    assert client.post("/tag", json={"text": OFFER}).status_code == 500
    assert "KeyError" in caplog.text
    assert "job offer" not in caplog.text


def test_the_command_serves_many_clients_on_loopback_and_logs_no_text(tagger):
    texts = [f"{OFFER} She saw {number} dogs." for number in range(64)]
    with served() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        assert server.url.startswith("http://127.0.0.1:")
        with ThreadPoolExecutor(32) as pool:
            answers = list(pool.map(lambda text: client.post("/tag", json={"text": text}).text, texts))
        assert client.get("/lookup", params={"query": "offer"}).status_code == 200
        assert client.post("/tag", json={"txt": OFFER}).status_code == 422
    assert "".join(answers) == dumps(tagger.tag_many(texts))
    assert server.log == ""


def test_a_port_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n"), "another --port" in done.stderr) == (1, 1, True)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("polyseme.server")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(UnavailableError, match=r'pip install "\.\[server\]"'):
        import_module("polyseme.server")
