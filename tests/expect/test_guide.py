"""docs/writing-exercises.md works as written."""

import inspect
import os
import re
import subprocess
from pathlib import Path

import pytest

from autograder import expect
from tests.support import DIMRED, ROOT

PAGE = (ROOT / "docs/writing-exercises.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"^(?:`(\S+)`\n\n)?```(\w+)\n(.*?)^```$", re.M | re.S)


@pytest.mark.slow
def test_following_the_page_gives_a_graded_exercise(tmp_path):
    *steps, (_, _, promised) = BLOCK.findall(PAGE)
    script = "".join(f"cat > {path} <<'END'\n{code}END\n" if path else code for path, _, code in steps)
    environment = os.environ | {"PATH": f"{Path(DIMRED).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.endswith(promised)
    feedback = tmp_path / "my-course/graded/feedback/sign/arrhenius.html"
    assert "The sign is wrong." in feedback.read_text(encoding="utf-8")


@pytest.mark.parametrize("module", [expect, expect.form], ids=["expect", "form"])
def test_the_page_names_the_whole_vocabulary_and_nothing_else(module):
    functions = {
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__.startswith(module.__name__) and name[0] != "_"
    }
    constants = {name for name in getattr(module, "__all__", ()) if name.isupper()}
    prefix = module.__name__.rpartition(".")[2]
    assert set(re.findall(rf"\b{prefix}\.(\w+)", PAGE)) == (functions | constants) - {"hidden", "public"}
