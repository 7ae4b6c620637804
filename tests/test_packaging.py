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
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}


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
    assert {row["status"] for row in grades} == {"graded"}
    right = [row for row in grades if row["student"] == "all-right"]
    return [row["exercise"] for row in right if row["auto_score"] == row["auto_max"]]


def test_the_wheel_works_beside_installed_libraries(packages, tmp_path):
    borrowing_environment(tmp_path / "env")
    pip_install(tmp_path / "env", "--no-deps", "--ignore-installed", packages["wheel"])
    course = edit_release_and_grade(tmp_path / "env", tmp_path)
    edit(course / "source/course.toml", r"^\[assignments\.", FIRST_ASSIGNMENT)
    assert demo_exercises(tmp_path / "env", course) == [SLUG]


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_a_fresh_install_works_without_torch(packages, kind, tmp_path):
    environment = tmp_path / "env"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip_install(environment, "--no-compile", packages[kind])
    assert not list(environment.glob("lib/*/site-packages/torch"))
    edit_release_and_grade(environment, tmp_path)
    assert len(demo_exercises(environment, tmp_path)) == 7
