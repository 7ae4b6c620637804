"""docs/writing-exercises.md works as written, and docs/vocabulary.md is complete."""

import inspect
import os
import re
import subprocess
from pathlib import Path

import pytest

from autograder import expect
from tests.support import DIMRED, ROOT

PAGE = (ROOT / "docs/writing-exercises.md").read_text(encoding="utf-8")
VOCABULARY = (ROOT / "docs/vocabulary.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"^(?:`(\S+)`\n\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


@pytest.mark.slow
def test_following_the_page_gives_a_released_exercise(tmp_path):
    blocks = BLOCK.findall(PAGE)
    (promised,) = [code for _, language, code in blocks if language == "text"]
    steps = [(path, code) for path, language, code in blocks if language != "text"]
    script = "".join(f"cat > {path} <<'END'\n{code}END\n" if path else code for path, code in steps)
    environment = os.environ | {"PATH": f"{Path(DIMRED).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert promised in run.stdout
    assert (tmp_path / "my-course/assignments/arrhenius/arrhenius.ipynb").is_file()


@pytest.mark.parametrize("module", [expect, expect.form], ids=["expect", "form"])
def test_the_page_names_the_whole_vocabulary_and_nothing_else(module):
    functions = {
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__.startswith(expect.__name__) and name[0] != "_"
    }
    constants = {name for name in getattr(module, "__all__", ()) if name.isupper()}
    prefix = module.__name__.rpartition(".")[2]
    marks = set(re.findall(r"`@(\w+)", VOCABULARY))
    assert set(re.findall(rf"\b{prefix}\.(\w+)", VOCABULARY)) == (functions | constants) - marks
