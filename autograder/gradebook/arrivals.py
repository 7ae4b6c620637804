"""Recording a hand-in, as far as it is new. Reading the same files again changes nothing."""

from autograder.gradebook.attempts import Attempt, add_hand_in, attempts_of, read_notebook, save_attempt
from autograder.gradebook.database import Gradebook


def record_hand_in(book: Gradebook, files: list[Attempt], told: bool) -> None:
    """`files` are one student's, from one place. `told` says that a person named their homework."""
    earlier = attempts_of(book, files[0].student)
    _settle_by_being_told(book, earlier, files, told)
    new = [file for file in files if not _lay_there_before(book, earlier, file)]
    if not new:
        return
    # A new file is weighed against those beside it, so they are recorded with it.
    touched = {None, *(file.exercise for file in new)}
    hand_in = []
    for file in files:
        if file.exercise in touched:
            hand_in.append(file.model_copy(update={"unchanged": file not in new}))
    add_hand_in(book, hand_in)


def _lay_there_before(book: Gradebook, earlier: list[Attempt], file: Attempt) -> bool:
    """Whether it is what was last seen under that path. A file that is put back is new again."""
    there = [each for each in earlier if (each.source, each.file) == (file.source, file.file)]
    for before in there:
        if before.hand_in == there[-1].hand_in and before.exercise == file.exercise:
            return before.key == file.key or _only_lost_modules(book, before, file)
    return False


def _only_lost_modules(book: Gradebook, before: Attempt, file: Attempt) -> bool:
    """Taking files out of a folder is no hand-in, even where a notebook imports them."""
    if file.origin.platform or not before.digest or not file.digest:
        return False
    old = read_notebook(book, before.digest)
    new = read_notebook(book, file.digest)
    return new.cells == old.cells and new.modules.items() <= old.modules.items()


def _settle_by_being_told(book: Gradebook, earlier: list[Attempt], files: list[Attempt], told: bool) -> None:
    """What a later command says of a file can settle a doubt on it, but never raises one."""
    read_again = {(file.exercise, file.key): file for file in files}
    for before in earlier:
        file = read_again.get((before.exercise, before.key))
        if not file:
            continue
        settled: dict[str, object] = {}
        if told and file.exercise and not file.came_with_other_homework:
            settled |= {"expected": file.expected, "after_export": False}
        if file.resubmitted and file.source == before.source:
            settled["resubmitted"] = True
        updated = before.model_copy(update=settled)
        if updated != before:
            save_attempt(book, updated)
