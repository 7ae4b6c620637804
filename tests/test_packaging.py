"""The installed product, used from outside the checkout."""

import json
import re
import subprocess
import sys

import pytest

from tests.hosts.servers import borrowing_environment
from tests.support import ROOT, code_cell, rows, save

pytestmark = pytest.mark.slow
SLUG = "stress-variance"
FIRST_ASSIGNMENT = f'[assignments.first]\nexercises = ["{SLUG}"]\n\n[assignments.'


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def pip_install(environment, *arguments):
    run(sys.executable, "-m", "pip", "--python", environment / "bin/python", "install", *arguments)


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1, flags=re.M)
    assert count
    path.write_text(text)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def edit_release_and_grade(environment, work):
    dimred = environment / "bin/dimred"
    assert "default_course" in run(dimred, "init", "mine", cwd=work)
    course = work / "mine"
    edit(course / "source" / SLUG / "hidden.py", r"points=[\d.]+", "points=100")
    run(dimred, "release", SLUG, cwd=course)
    assert (course / "staff/otter" / f"{SLUG}.zip").stat().st_size

    (embedded,) = environment.glob(f"lib/*/site-packages/autograder/default_course/source/{SLUG}/hidden.py")
    notebook = json.loads((course / "staff/solutions" / f"{SLUG}.ipynb").read_text())
    notebook["cells"].append(code_cell(f"open({str(embedded)!r}).read()"))
    save(notebook, work / "class/ada.ipynb")
    run(dimred, "grade", work / "class", "--out", work / "out", "--jobs", "1", cwd=course)
    (row,) = rows(work / "out/grades.csv")
    assert float(row["auto_score"]) == float(row["auto_max"]) > 100
    assert "PermissionError" in (work / "out/feedback/ada" / f"{SLUG}.html").read_text()
    return course


def demo_exercises(environment, folder):
    run(environment / "bin/dimred", "demo", cwd=folder)
    grades = rows(folder / "build/demo/graded/grades.csv")
    assert {row["status"] for row in grades} == {"graded", "held"}
    right = [row for row in grades if row["student"] == "all-right"]
    return [row["exercise"] for row in right if row["auto_score"] == row["auto_max"]]


def short_demo_exercises(environment, course):
    edit(course / "source/course.toml", r"^\[assignments\.", FIRST_ASSIGNMENT)
    return demo_exercises(environment, course)


def fresh_environment(folder, package):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip_install(folder, "--no-compile", package)
    assert not list(folder.glob("lib/*/site-packages/torch"))
    return folder


def test_the_wheel_works_beside_installed_libraries(wheel, tmp_path):
    environment = tmp_path / "env"
    borrowing_environment(environment)
    pip_install(environment, "--no-deps", "--ignore-installed", wheel)
    assert short_demo_exercises(environment, edit_release_and_grade(environment, tmp_path)) == [SLUG]


@pytest.mark.exhaustive
def test_a_fresh_install_of_the_wheel_runs_the_whole_demo(wheel, tmp_path):
    environment = fresh_environment(tmp_path / "env", wheel)
    edit_release_and_grade(environment, tmp_path)
    assert len(demo_exercises(environment, tmp_path)) == 7


@pytest.mark.exhaustive
def test_a_fresh_install_from_git_works(tmp_path):
    environment = fresh_environment(tmp_path / "env", f"git+{ROOT.as_uri()}")
    assert short_demo_exercises(environment, edit_release_and_grade(environment, tmp_path)) == [SLUG]
