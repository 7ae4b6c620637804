"""Where today's rules would score a mark otherwise, recording the points that versions 1 and 2 gave it.

They took deductions from a sum that could pass the maximum, and counted a comment given points later.
"""

from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Mark
from autograder.gradebook.history import Subject
from autograder.gradebook.marks import points_given, rubric_changed, worth
from autograder.gradebook.migration.totals import decide
from autograder.gradebook.record import all_records
from autograder.gradebook.rubrics import Rubric, read_rubrics, rubrics_as_last_marked


def keep_written_scores(book: Gradebook) -> None:
    rubrics = rubrics_as_last_marked(book) | read_rubrics(book)
    maxima: dict[tuple[str, str], float] = {}
    for slug, exercise in book.course.exercises.items():
        maxima |= {(slug, question.name): question.points for question in exercise.written}
    for record in all_records(book):
        for (slug, question), rubric in rubrics.items():
            mark = record.decisions.get(Mark, slug, question)
            if mark and mark.points is None:
                question_points = maxima.get((slug, question)) or mark.out_of or 0
                _keep_score(book, Subject(record.student.key, slug, question), mark, rubric, question_points)


def _keep_score(
    book: Gradebook, subject: Subject, mark: Mark, rubric: Rubric, question_points: float
) -> None:
    out_of = mark.out_of or question_points
    worths = [worth(item_id, then, rubric) for item_id, then in mark.items.items()]
    old_score = min(max(sum(worths), 0), out_of)
    if rubric_changed(question_points, mark, rubric) and round(old_score - out_of, 6):
        return  # It was waiting for a marker, and still is.
    comments_only = not any(then.points for then in mark.items.values())
    differs = round(old_score - points_given(mark, rubric, out_of), 6)
    if differs or (comments_only and any(worths)):
        decide(book, subject, mark.model_copy(update={"points": old_score}))
