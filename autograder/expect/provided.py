"""What a check can ask for beside the answers, as `grader.check` finds it in a handout."""

from importlib import import_module
from pathlib import Path
from typing import Any

PROVIDED = ("facts", "given", "handout")
GIVEN_FILE = "given.data"


def provided_in(checks_folder: Path) -> dict[str, Any]:
    """The values for checks that lie in `.checks/<slug>`, beside the notebook. `facts` stay with staff."""
    return {"facts": None, "given": _read_given(checks_folder), "handout": checks_folder.parents[1]}


def _read_given(checks_folder: Path) -> Any:
    path = checks_folder / GIVEN_FILE
    if not path.exists():
        return None
    # Release adds the grader's own reader to a handout's copy of this package.
    wire = import_module(f"{__package__}.wire")
    return wire.decode(path.read_bytes())
