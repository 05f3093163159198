"""The stages from the corpora to the shipped files, one after the other."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from time import monotonic

from polyseme.analysis import MODEL
from polyseme.errors import InputError, PolysemeError, UnavailableError
from polyseme.recognition.weighing import WEIGHTS
from training import device
from training.corpora import read_corpora
from training.export import export
from training.pieces import check_student_vocabulary
from training.schedule import report
from training.slimming.slim import slim_student
from training.student.train import text_to_label, train_student
from training.teacher.train import train_teacher
from training.text import read_plain

REPOSITORY = Path(__file__).parents[1]


@dataclass(frozen=True)
class Recipe:
    """The options of `python -m training`."""

    semcor: Path
    glosses: Path
    ewt: Path
    text: list[Path]
    tokens: list[Path]
    teacher: Path
    student: Path
    work: Path
    out: Path
    teacher_seconds: float
    student_seconds: float
    reuse_teacher: bool
    reuse_student: bool

    @property
    def checkpoint(self) -> Path:
        return self.work / "teacher.pt"

    @property
    def whole_student(self) -> Path:
        return self.work / "student"

    @property
    def replaces_shipped(self) -> bool:
        return self.out.resolve() == MODEL.resolve()


def _check(recipe: Recipe) -> None:
    """Refuse now what would otherwise fail after minutes of training."""
    if not recipe.text and not recipe.tokens:
        raise InputError("there is no plain text for the teacher to label; give --text or --tokens")
    if min(recipe.teacher_seconds, recipe.student_seconds) <= 0:
        raise InputError("a stage has no time; give --teacher-seconds and --student-seconds above 0")
    for folder in (recipe.teacher, recipe.student):
        for name in ("model.safetensors", "tokenizer.json"):
            if not (folder / name).is_file():
                raise InputError(f"{folder} has no {name}; download it from the pretrained model's page")
    check_student_vocabulary(recipe.student / "tokenizer.json")
    if recipe.reuse_teacher and not recipe.checkpoint.is_file():
        raise InputError(f"there is no {recipe.checkpoint} to reuse; leave out --reuse-teacher")
    if recipe.reuse_student and not (recipe.whole_student / "encoder.safetensors").is_file():
        raise InputError(f"there is no student in {recipe.whole_student} to reuse; leave out --reuse-student")
    if recipe.replaces_shipped and not device.ON_GPU and not recipe.reuse_student:
        raise UnavailableError("PyTorch sees no GPU, and a CPU's few steps would spoil the shipped model; give --out")
    for folder in (recipe.work, recipe.out):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _stage(name: str) -> Iterator[None]:
    began = monotonic()
    yield
    device.release_memory()
    print(f"{name} took {monotonic() - began:.0f} s", flush=True)


def _fit_weights(semcor: Path) -> None:
    """In a new process, which loads the model that was just written."""
    command = [sys.executable, "-m", "training.fit_weights", str(semcor.resolve())]
    if subprocess.run(command, cwd=REPOSITORY, check=False).returncode:
        raise PolysemeError(
            f"the new model still has the old weights; finish with `python -m training.fit_weights {semcor}`"
        )


def run(recipe: Recipe) -> None:
    _check(recipe)
    device.configure()
    with _stage("reading"):
        corpora = read_corpora(recipe.semcor, recipe.glosses, recipe.ewt)
        report("instances", {name: len(corpus.instances) for name, corpus in corpora.senses.items()})
        plain = [read_plain(path, is_split=False) for path in recipe.text]
        plain += [read_plain(path, is_split=True) for path in recipe.tokens]
        text = text_to_label(corpora, chain(*plain))
    if not recipe.reuse_teacher and not recipe.reuse_student:
        with _stage("the teacher"):
            train_teacher(corpora, recipe.teacher, recipe.teacher_seconds, recipe.checkpoint)
    student, slim = recipe.whole_student, recipe.work / "slim"
    if not recipe.reuse_student:
        with _stage("the student"):
            seconds = recipe.student_seconds
            train_student(corpora, text, recipe.student, recipe.teacher, recipe.checkpoint, seconds, student)
    with _stage("slimming"):
        slim_student(corpora, text, recipe.student, student, slim)
    with _stage("export"):
        export(slim, recipe.student / "tokenizer.json", recipe.out)
    if recipe.replaces_shipped:
        with _stage("fitting the weights"):
            _fit_weights(recipe.semcor)
    else:
        shutil.copy(WEIGHTS, recipe.out)
        print(f"{recipe.out / WEIGHTS.name} is a copy of the shipped one, not fitted to this model")
