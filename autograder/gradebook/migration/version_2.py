"""Where today's rules would score a mark otherwise, recording the points that versions 1 and 2 gave it.

They took deductions from a sum that could pass the maximum, and counted a comment given points later.
"""

from autograder.course.exercise import WrittenQuestion
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Mark
from autograder.gradebook.history import Subject
from autograder.gradebook.marks import points_given, rubric_changed, worth
from autograder.gradebook.migration.totals import decide
from autograder.gradebook.record import StudentRecord, all_records
from autograder.gradebook.rubrics import Rubric, read_rubrics


def keep_written_scores(book: Gradebook) -> None:
    rubrics = read_rubrics(book)
    for record in all_records(book):
        for slug, exercise in book.course.exercises.items():
            for question in exercise.written:
                _keep_score(book, record, slug, question, rubrics[slug, question.name])


def _keep_score(
    book: Gradebook, record: StudentRecord, slug: str, question: WrittenQuestion, rubric: Rubric
) -> None:
    mark = record.decisions.get(Mark, slug, question.name)
    if not mark or mark.points is not None:
        return
    out_of = mark.out_of or question.points
    worths = [worth(item_id, then, rubric) for item_id, then in mark.items.items()]
    old_score = min(max(sum(worths), 0), out_of)
    if rubric_changed(question, mark, rubric) and round(old_score - out_of, 6):
        return  # It was waiting for a marker, and still is.
    comments_only = not any(then.points for then in mark.items.values())
    differs = round(old_score - points_given(mark, rubric, out_of), 6)
    if differs or (comments_only and any(worths)):
        subject = Subject(record.student.key, slug, question.name)
        decide(book, subject, mark.model_copy(update={"points": old_score}))
