import io
import json
import zipfile
from importlib import metadata

import pytest

from autograder.files import read_files
from autograder.hosts import read_kit
from autograder.release.bundle import requirement_files
from tests.hosts.servers import release_for_hosts

pytestmark = pytest.mark.slow


def members(path):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_an_assignment_has_a_zip_only_when_it_is_whole(hosted_course, staff, tmp_path):
    assert set(read_files(staff / "otter")) == {"averages.zip", "second.zip", "both.zip"}
    assert set(read_files(release_for_hosts(hosted_course, ["second"], tmp_path) / "otter")) == {"second.zip"}


def test_files_are_the_same_when_nothing_is_cached(hosted_course, staff, tmp_path, monkeypatch):
    monkeypatch.setattr("autograder.release.bundle.cached", lambda kind, key, build: build())
    assert read_files(release_for_hosts(hosted_course, ["averages", "second"], tmp_path)) == read_files(staff)


def test_a_zip_holds_no_other_exercise(staff, tmp_path):
    files = members(staff / "otter/averages.zip")
    outside_engine = {name for name in files if not name.startswith("engine/")}
    assert {name for name in outside_engine if "/" in name} == {
        "kits/averages.json",
        "solutions/averages.ipynb",
        "tests/README",
    }
    assert not any("default_course" in name or name.endswith("hidden.py") for name in files)
    zipfile.ZipFile(staff / "otter/averages.zip").extractall(tmp_path)
    assert b"only_in_second" not in read_kit(tmp_path, "averages").code["hidden.py"]
    assert json.loads(files["course.json"])["exercises"] == ["averages"]


def test_setup_is_pinned_to_the_versions_here(staff):
    files = members(staff / "otter/averages.zip")
    pins = dict(line.split("==") for line in files["constraints.txt"].decode().split())
    option, *wanted = files["requirements.txt"].decode().splitlines()
    assert option == "--constraint constraints.txt"
    # The last two are dependencies of dependencies, one of them through an extra.
    assert {*wanted, "pydantic-core", "playwright"} <= set(pins)
    assert all(metadata.version(name).partition("+")[0] == version for name, version in pins.items())


def test_torch_is_installed_only_for_an_exercise_that_imports_it(hosted_course):
    exercise = hosted_course.exercises["averages"].model_copy(update={"imports": ("torch.nn",)})
    course = type(hosted_course)(hosted_course.root, hosted_course.settings, {"averages": exercise})
    assert b"torch" in requirement_files(course, ["averages"])["requirements.txt"]
    assert b"torch" not in requirement_files(hosted_course, ["averages"])["requirements.txt"]
