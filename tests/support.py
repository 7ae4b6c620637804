"""What many tests need: notebooks made from a solution, small courses, and the real command."""

import csv
import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from typer.testing import CliRunner

from autograder.cli import app
from autograder.course import load_course
from autograder.course.kit import build_kits
from autograder.files import read_files, write_files
from autograder.intake.notebooks import as_notebook
from autograder.records import Options
from autograder.release.notebooks import build_notebooks
from autograder.trials import Trial
from autograder.trials.loading import trial_notebook
from autograder.workers import Job, grade_notebooks

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
DIMRED = str(Path(sys.executable).with_name("dimred"))
TOY = ROOT / "tests" / "toy"


@cache
def default_course():
    return load_course(ROOT)


def dimred(*arguments, **options):
    """Run the installed command."""
    return subprocess.run([DIMRED, *map(str, arguments)], capture_output=True, text=True, **options)


def toy_course(folder, settings=""):
    """A copy of the two-second test course, with more lines for its course.toml."""
    write_files(folder, read_files(TOY))
    with (folder / "source/course.toml").open("a") as file:
        file.write(settings)
    return load_course(folder)


def handout(slug, course=None):
    """The notebook as a dict, to change and `save`."""
    return json.loads(build_notebooks(course or default_course(), slug)[0])


def solution(slug, course=None, answers=None, edits=None):
    """The solution as a dict. `answers` replaces the answer cells of questions; `edits` replaces text."""
    trial = Trial(f"a test of {slug}", answers or {}, edits or {})
    return trial_notebook(trial, build_notebooks(course or default_course(), slug)[1])


def run(*arguments, **options):
    """Run a command that must succeed, and return what it printed."""
    done = dimred(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_in_process(*arguments):
    """As `run`, without the second that it takes to start Python and import the engine."""
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None}


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def grade_each(slug, notebooks, course=None, **options):
    """Results for a dict of notebooks, under the same keys, without a gradebook."""
    kit = build_kits(course or default_course(), [slug])[slug]
    jobs = {
        name: Job(kit, as_notebook(json.dumps(notebook).encode())) for name, notebook in notebooks.items()
    }
    results = {id(job): result for job, result in grade_notebooks(jobs.values(), Options(**options))}
    return {name: results[id(job)] for name, job in jobs.items()}


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
