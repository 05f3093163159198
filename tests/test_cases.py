"""Model-labelled sentences with the senses that they must get."""

import json
from pathlib import Path

import pytest

from polyseme.formats.table import words_of

CASES = [json.loads(line) for line in (Path(__file__).parent / "data" / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_case(tagger, case):
    document = tagger.tag(case["text"])
    found = {words_of(mention, document.text): mention.sense.key for mention in document.mentions}
    for words, keys in case["want"].items():
        assert found.get(words) in keys
    tagged = {document.tokens[place].text for mention in document.mentions for place in mention.tokens}
    assert tagged.isdisjoint(case.get("untagged", ()))
    assert {mention.sense.lemma for mention in document.mentions}.isdisjoint(case.get("absent", ()))
