"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEED_DOWNLOADS = {"linked.md", "trees.md"}
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language, request):
    if page.name in NEED_DOWNLOADS:
        request.getfixturevalue("mirror")
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def without_layout(output):
    """Confidence may differ in its last digit from one processor to another."""
    return re.sub(r"\d+%(?!\d)", "%", output).split()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page, request):
    names = {}
    for block in blocks(page, "python", request):
        if block.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs
        else:
            exec(block, names)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_command_examples(page, request, run):
    for block in blocks(page, "console", request):
        command, shown = block.split("\n", 1)
        done = run(*shlex.split(command.removeprefix("$ polyseme ")))
        assert without_layout(done.stdout) == without_layout(shown)


@pages
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
