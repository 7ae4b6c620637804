"""Reading an exercise's folder into an `Exercise`."""

from pathlib import Path

from autograder.course.exercise import Exercise
from autograder.course.master import HANDOUT_FOLDER, MASTER_FILES, SOLUTION_BLOCK, Master, read_master
from autograder.course.wording import filled_lines, handed_out, with_earlier_wording
from autograder.errors import UserError
from autograder.files import cached, digest, digest_files

STUDENTS_FOLDER = "assignments"
READ_FILES = (*MASTER_FILES, "public.py", "hidden.py", "rubric.toml")


def read_exercise(folder: Path, shared_code: str) -> Exercise:
    """`shared_code` is a digest of all outside the folder that reading it runs. A fault is never cached."""
    files = {name: (folder / name).read_bytes() for name in READ_FILES if (folder / name).is_file()}
    key = digest(folder.name, shared_code, digest_files(files), *_own_modules(folder))
    try:
        stored = cached("exercises", key, lambda: _read(folder).model_dump_json().encode())
        wording = handed_out(folder, folder.parents[1] / STUDENTS_FOLDER)
    except OSError as error:
        return _at_fault(folder, f"{error.filename}: {error.strerror}.")
    except (UserError, ValueError) as error:
        return _at_fault(folder, str(error))
    return with_earlier_wording(Exercise.model_validate_json(stored), wording)


def _read(folder: Path) -> Exercise:
    from autograder.course.questions import read_questions  # It imports numpy, which few commands need.

    master = read_master(folder)
    questions, written = read_questions(folder, master)
    prose = [cell.source for cell in master.cells if cell.kind == "markdown"]
    given_code = [SOLUTION_BLOCK.sub("", cell.source) for cell in master.cells if cell.kind == "code"]
    return Exercise(
        slug=folder.name,
        title=master.title,
        questions=questions,
        written=written,
        prose=filled_lines(prose),
        given_code=filled_lines(given_code),
        imports=_libraries(folder, master),
    )


def _at_fault(folder: Path, fault: str) -> Exercise:
    try:
        # The fault may be that one of them is not installed, and release then leaves the exercise out.
        imports = _libraries(folder, read_master(folder))
    except (OSError, UserError, ValueError):
        imports = ()
    return Exercise(slug=folder.name, title=folder.name, imports=imports, fault=fault)


def _libraries(folder: Path, master: Master) -> tuple[str, ...]:
    own = _own_modules(folder)
    return tuple(name for name in master.imports if name.partition(".")[0] not in own)


def _own_modules(folder: Path) -> list[str]:
    return sorted(path.stem for path in (folder / HANDOUT_FOLDER).glob("*.py"))
