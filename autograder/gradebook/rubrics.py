"""Each written question's rubric: the items of `rubric.toml`, under the edits and additions of markers."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter

from autograder.course.exercise import WrittenQuestion
from autograder.course.settings import RubricItem
from autograder.files import digest
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import RubricEdit
from autograder.gradebook.history import Decisions, entries_of_kind

Items = dict[str, RubricItem]
"""By id. An item keeps its id when it is reworded."""
ITEMS = TypeAdapter(Items)


@dataclass(frozen=True)
class Rubric:
    in_file: Items
    edits: dict[str, RubricEdit]
    """By the item's id."""

    @cached_property
    def items(self) -> Items:
        """Those that can be ticked."""
        items = dict(self.in_file)
        for item_id, edit in self.edits.items():
            if edit.removed:
                items.pop(item_id, None)
            else:
                items[item_id] = RubricItem(text=edit.text, points=edit.points)
        return items

    @property
    def removed(self) -> dict[str, RubricEdit]:
        return {item_id: edit for item_id, edit in self.edits.items() if edit.removed}

    def with_edit(self, item_id: str, edit: RubricEdit) -> "Rubric":
        return Rubric(self.in_file, self.edits | {item_id: edit})


Rubrics = dict[tuple[str, str], Rubric]
"""By exercise and question."""


def read_rubrics(book: Gradebook) -> Rubrics:
    saved = _saved_items(book)
    in_files = {}
    for slug, exercise in book.course.exercises.items():
        for question in exercise.written:
            in_files[slug, question.name] = _with_ids(question, saved.get((slug, question.name), {}))
    return _with_edits(book, in_files)


def rubrics_as_last_marked(book: Gradebook) -> Rubrics:
    """They need no `rubric.toml`, and so include those of exercises that cannot be read just now."""
    return _with_edits(book, _saved_items(book))


def _saved_items(book: Gradebook) -> dict[tuple[str, str], Items]:
    saved = {}
    for slug, name, text in book.rows("SELECT * FROM rubrics ORDER BY rowid"):
        saved[book.course.current_slug(slug), name] = ITEMS.validate_json(text)
    return saved


def _with_edits(book: Gradebook, in_files: dict[tuple[str, str], Items]) -> Rubrics:
    rubrics = {key: Rubric(items, {}) for key, items in in_files.items()}
    edits = rubric_edits(book)
    for _, slug, part in edits.newest:
        name, _, item_id = str(part).rpartition("/")
        edit = edits.get(RubricEdit, slug, part)
        rubric = rubrics.get((str(slug), name))
        if edit and rubric and edit.original == rubric.in_file.get(item_id):
            rubrics[str(slug), name] = rubric.with_edit(item_id, edit)
    return rubrics


def rubric_edits(book: Gradebook) -> Decisions:
    return Decisions(entries_of_kind(book, RubricEdit))


def keep_ids(book: Gradebook, slug: str, question: str, rubric: Rubric) -> None:
    """To be called whenever a decision names an item by its id."""
    book.rows(
        "REPLACE INTO rubrics VALUES (?, ?, ?)", slug, question, ITEMS.dump_json(rubric.in_file).decode()
    )


def _with_ids(question: WrittenQuestion, saved: Items) -> Items:
    """An item is known by its words. New words go to the item that stood in their place, if that is gone."""
    ids_by_text = {item.text: item_id for item_id, item in saved.items()}
    texts = [item.text for item in question.rubric]
    if len(saved) == len(texts):
        for (old_id, old), text in zip(saved.items(), texts):
            if old.text not in texts:
                ids_by_text.setdefault(text, old_id)
    items: Items = {}
    for item in question.rubric:
        item_id = ids_by_text.get(item.text)
        if not item_id:
            item_id = digest(item.text)[:8]
            while item_id in saved:  # An item that had these words first has been reworded.
                item_id = digest(item_id)[:8]
        items[item_id] = item
    return items
