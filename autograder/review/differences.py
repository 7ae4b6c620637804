"""What a student changed in an answer after it was marked."""

import re
from difflib import SequenceMatcher

from markupsafe import Markup

from autograder.gradebook import Gradebook
from autograder.gradebook.decisions import Mark
from autograder.gradebook.marks import answer_digest
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.results import last_result
from autograder.records import WrittenAnswer

WORD_WITH_ITS_SPACE = re.compile(r"\S+\s*")


def answer_as_marked(
    book: Gradebook, record: StudentRecord, slug: str, question: str, mark: Mark
) -> WrittenAnswer | None:
    """None if no result holds it any more."""
    for attempt in reversed(record.attempts_at(slug)):
        run = record.run_of(attempt)
        result = last_result(book, run) if run else None
        for answer in result.written if result else ():
            was_marked = answer_digest(answer) == mark.answer or attempt.content == mark.notebook
            if answer.question == question and was_marked:
                return answer
    return None


def with_changes_marked(old: str, new: str) -> Markup:
    """The text as typed, with words that went in `<del>` and words that came in `<ins>`."""
    old_words = WORD_WITH_ITS_SPACE.findall(old)
    new_words = WORD_WITH_ITS_SPACE.findall(new)
    matcher = SequenceMatcher(a=old.split(), b=new.split())
    parts = []
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        went = "".join(old_words[old_start:old_end])
        came = "".join(new_words[new_start:new_end])
        if change == "equal":
            parts.append(came)
        if change in ("delete", "replace"):
            parts.append(Markup("<del>{}</del> ").format(went.rstrip()))
        if change in ("insert", "replace"):
            parts.append(Markup("<ins>{}</ins>").format(came))
    return Markup().join(parts)
