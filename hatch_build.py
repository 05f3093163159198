"""Build hook: compile Princeton's WordNet 3.0 files into the package."""

import runpy
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LexiconHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        princeton = Path(str(distribution("wn").locate_file("wn/data/wordnet-3.0")))
        lexicon = Path(self.root, "src", "polyseme", "lexicon")
        runpy.run_path(str(lexicon / "compiler.py"))["compile_wordnet"](princeton, lexicon / "compiled")
        build_data["artifacts"].append("src/polyseme/lexicon/compiled/*")
        if version == "editable":  # the tests give NLTK the same files
            shutil.copytree(princeton, Path(self.root, "build", "wordnet-3.0"), dirs_exist_ok=True)
