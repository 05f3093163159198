import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import polyseme

ROOT = Path(__file__).parents[1]
# Data that may not be committed. The tests that need it are skipped without a local mirror.
MIRROR = Path(os.environ.get("POLYSEME_MIRROR", ROOT.parent / "shared" / "data")).resolve()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps every test away from the user's cache and from the network."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POLYSEME_CACHE", str(folder))
        patch.setenv("POLYSEME_MIRROR", str(MIRROR))
        yield folder


@pytest.fixture(scope="session")
def mirror():
    if not (MIRROR / "raganato").is_dir():
        pytest.skip("needs POLYSEME_MIRROR to name a folder with the data sets")
    return MIRROR


@pytest.fixture(scope="session")
def tagger():
    return polyseme.load()


@pytest.fixture(scope="session")
def run():
    """Runs the command in a process of its own."""

    def run(*arguments, stdin=b"", env=None):
        command = [sys.executable, "-m", "polyseme", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | (env or {}), check=False)
        return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run
