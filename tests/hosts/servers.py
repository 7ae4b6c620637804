"""Other people's grading servers, laid out in a temporary folder."""

import errno
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from autograder.files import write_files
from autograder.release import build_release, staff_files


def release_for_hosts(course, slugs, staff):
    write_files(staff, staff_files(course, build_release(course, slugs)))
    return staff


def program(name, *arguments, **options):
    """One of this environment's commands."""
    programs = Path(sys.executable).parent
    env = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}  # nbgrader calls alembic.
    return subprocess.run([programs / name, *arguments], capture_output=True, text=True, env=env, **options)


def borrowing_environment(folder, python=sys.executable):
    """A new environment that sees this one's libraries, but not the checkout. Returns its site-packages."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    (site,) = folder.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return site


def unpack(archive, root):
    """As Gradescope does before it runs setup.sh."""
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(root / "source")
        mode = opened.getinfo("run_autograder").external_attr >> 16
    Path(shutil.copy(root / "source/run_autograder", root)).chmod(mode)
    (root / "submission_metadata.json").write_text('{"previous_submissions": []}')
    (root / "results").mkdir()
    return root


def container(archive, root, python=sys.executable):
    """What setup.sh leaves, without its downloads."""
    unpack(archive, root)
    site = borrowing_environment(root / "python/env", python)
    shutil.copytree(root / "source/engine/autograder", site / "autograder")
    return root


def hand_in(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    encoded = {
        name: json.dumps(file).encode() if isinstance(file, dict) else file for name, file in files.items()
    }
    write_files(root / "submission", encoded)


def run_autograder(root, files, **options):
    hand_in(root, files)
    run = subprocess.run([root / "run_autograder"], cwd=root, capture_output=True, text=True, **options)
    return run, json.loads((root / "results/results.json").read_text())


def without_landlock():
    """For `preexec_fn`: the process then meets a kernel that has no Landlock."""
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def gradescope_scores(results):
    return {test["tags"][0]: test["score"] for test in results["tests"] if "score" in test}


def otter_run(archive, submission, **options):
    """The finished process, and the score for each question, or None where there are no results."""
    run = program("otter", "run", "-a", archive, "-o", submission.parent, submission, **options)
    path = submission.with_name("results.json")
    tests = json.loads(path.read_text())["tests"] if path.exists() else None
    return run, tests and {test["name"]: test["score"] for test in tests if "score" in test}


def nbgrader(course, *arguments):
    return program("nbgrader", *arguments, cwd=course)


def nbgrader_scores(course, slug, student):
    """The automatic score of each graded cell. None waits for a person."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        grades = book.find_submission_notebook(slug, slug, student).grades
        return {grade.name: grade.auto_score for grade in grades}


def through_nbgrader(course, slug, notebook):
    """nbgrader's handout with each cell's text as in this notebook, which began as our solution."""
    released = json.loads((course / "release" / slug / f"{slug}.ipynb").read_text())
    sources = {cell["id"]: cell["source"] for cell in notebook["cells"]}
    for cell in released["cells"]:
        cell["source"] = sources.get(cell["id"], cell["source"])
    return released


def question_scores(result):
    return {question.name: question.score for question in result.questions}
