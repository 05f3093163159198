"""Each interface beside the library, in one run.

    python -m benchmarks.interfaces TEXT_FILE              formats, spaCy and lesk, by CPU time
    python -m benchmarks.interfaces TEXT_FILE --load 60    32 clients on a server of its own, for a minute
    python -m benchmarks.interfaces --lesk                 F1 of NLTK's lesk and ours on Raganato's ALL

`lesk` needs NLTK's copy of WordNet.
"""

import argparse
import asyncio
import json
import os
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, takewhile
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import polyseme
from benchmarks.serving import served
from polyseme.evaluation.all_words import raganato_all
from polyseme.formats import conllu, jsonl, raganato
from polyseme.formats.files import read_text, read_xml
from polyseme.formats.writers import FORMATS, dumps

CLIENTS = 32
ROUNDS = 3


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(texts: list[str]) -> None:
    """Every row does the whole job, tagging included, but those that only read."""
    import spacy

    from polyseme.integrations.nltk import lesk

    tagger, nlp = polyseme.load(threads=1), spacy.blank("en")
    nlp.add_pipe("polyseme", config={"threads": 1})
    documents = list(tagger.tag_many(texts))
    treebank, lines = dumps(documents, "conllu"), dumps(documents, "jsonl", ["full"])
    questions = [
        ([token.text for token in sentence.tokens], mention.text, mention.sense.pos)
        for document in documents
        for sentence in document.sentences
        for mention in document.mentions
        if sentence.start <= mention.spans[0][0] < sentence.end
    ]

    def write(format: str, *extras: str) -> str:
        return dumps(tagger.tag_many(texts), format, extras)

    jobs = {
        "library": lambda: list(tagger.tag_many(texts)),
        **{f"write {format}": partial(write, format) for format in FORMATS},
        "write jsonl, full": partial(write, "jsonl", "full"),
        "conllu in and out": lambda: dumps(tagger.tag_many(conllu.read(treebank)), "conllu"),
        "spaCy": lambda: list(nlp.pipe(texts)),
        "spaCy, reading mentions": lambda: [doc._.mentions for doc in nlp.pipe(texts)],
        "lesk on every mention": lambda: [lesk(*question) for question in questions],
        "only read jsonl, full": lambda: list(jsonl.read(lines)),
    }
    rounds = [{name: cpu_seconds(job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    best = {name: min(own[name] for own in rounds) for name in jobs}
    words = sum(len(document.tokens) for document in documents)
    print(f"{words:,} words, best of {ROUNDS}\n{'':26}{'words a CPU second':>20}{'of the library':>16}")
    for name, seconds in best.items():
        print(f"{name:26}{words / seconds:20,.0f}{best['library'] / seconds:16.0%}")


async def _client(port: int, work: Iterator[tuple[str, bytes]], waits: list[float], failures: list[bytes]) -> None:
    """Bare sockets: the clients share the server's cores, and an HTTP library would take a large part of them."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for text, expected in work:
        body, start = json.dumps({"text": text}), time.perf_counter()
        head = f"POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        writer.write(f"{head}\r\n\r\n{body}".encode())
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", headers)[1]))
        waits.append(time.perf_counter() - start)
        if not headers.startswith(b"HTTP/1.1 200") or answer != expected:
            failures.append(answer)
    writer.close()


def _ask(url: str, work: Iterator[tuple[str, bytes]]) -> tuple[list[float], list[bytes]]:
    waits: list[float] = []
    failures: list[bytes] = []

    async def together() -> None:
        await asyncio.gather(*(_client(urlsplit(url).port, work, waits, failures) for _ in range(CLIENTS)))

    asyncio.run(together())
    return waits, failures


def _for(seconds: float, items: list) -> Iterator:
    end = time.perf_counter() + seconds
    return takewhile(lambda _: time.perf_counter() < end, cycle(items))


def _children_cpu() -> float:
    return sum(os.times()[2:4])


def load_test(texts: list[str], seconds: float) -> None:
    """A sentence a request, where HTTP weighs most. The library runs on all cores, before and after."""
    tagger = polyseme.load()
    sentences = [sentence.text for document in tagger.tag_many(texts) for sentence in document.sentences]
    work = [(document.text, dumps([document]).encode()) for document in tagger.tag_many(sentences)]

    def library() -> tuple[int, float, float]:
        wall, cpu = time.perf_counter(), time.process_time()
        count = sum(1 for _ in tagger.tag_many(_for(seconds / 4, sentences)))
        return count, time.perf_counter() - wall, time.process_time() - cpu

    with served() as server:  # to learn what starting and warming up cost
        _ask(server.url, iter(work))
    warm_up = _children_cpu()
    with served() as server:
        _ask(server.url, iter(work))
        before, start = library(), time.perf_counter()
        waits, failures = _ask(server.url, _for(seconds, work))
        wall, after = time.perf_counter() - start, library()
    cpu = _children_cpu() - 2 * warm_up
    count, library_wall, library_cpu = map(sum, zip(before, after, strict=True))
    percentiles = quantiles(waits, n=100)
    print(f"{CLIENTS} clients, {wall:.0f} s: {len(waits):,} requests, {len(failures)} failed or unlike the library's")
    print(f"wait: median {percentiles[49] * 1000:.0f} ms, 99th percentile {percentiles[98] * 1000:.0f} ms")
    for unit, ours, theirs in [("second", wall, library_wall), ("CPU second", cpu, library_cpu)]:
        served_rate, library_rate = len(waits) / ours, count / theirs
        ratio = served_rate / library_rate
        print(f"sentences a {unit}: server {served_rate:.0f}, library {library_rate:.0f}, ratio {ratio:.0%}")


def lesk_accuracy() -> None:
    """The same call to both: the sentence's words, the item's lemma and its part of speech."""
    import nltk.wsd

    from polyseme.integrations.nltk import from_nltk, lesk

    data, key = raganato_all()
    gold = raganato.read_key(key)
    questions = {
        item.get("id"): (
            [raganato.plain(word.text) for word in sentence],
            item.get("lemma"),
            raganato.POS[item.get("pos")],
        )
        for sentence in read_xml(data).iter("sentence")
        for item in sentence.iter("instance")
    }
    for name, function in [("nltk.wsd", nltk.wsd.lesk), ("polyseme", lesk)]:
        answers = {id: from_nltk(found) for id, question in questions.items() if (found := function(*question))}
        right = sum(any(sense.key in gold[id] for sense in synset.senses) for id, synset in answers.items())
        print(f"{name}: F1 {200 * right / (len(answers) + len(gold)):.1f}, {len(answers):,} of {len(gold):,} answered")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path, nargs="?")
    parser.add_argument("--characters", type=int, default=30_000, help="how much of the file to use")
    parser.add_argument("--load", type=float, metavar="SECONDS")
    parser.add_argument("--lesk", action="store_true")
    arguments = parser.parse_args()
    if arguments.lesk:
        return lesk_accuracy()
    if not arguments.text:
        parser.error("give a file of English text, a paragraph a line")
    paragraphs = read_text(arguments.text)[: arguments.characters].splitlines()
    texts = [paragraph for paragraph in paragraphs if paragraph.strip()]
    return load_test(texts, arguments.load) if arguments.load else compare(texts)


if __name__ == "__main__":
    main()
