"""What the engine knows of an exercise once its folder has been read."""

import re
from collections.abc import Container

from autograder.course.settings import RubricItem
from autograder.records import Record

PLACEHOLDER = "_Type your answer here, replacing this text._"
CLOSING = """## Hand in

1. Restart the kernel and run all cells: the grader runs them from the top, and ignores saved outputs.
   Import only libraries that the given cells import, or that `requirements.txt` lists.
2. See that the cell below reports no problem. It checks the form of your answers, not their values,
   and does not look at the written answer.
3. Save the notebook, and hand in its `.ipynb` file. The file's name does not matter."""
ROUNDING = (
    "Unless a task says otherwise, you may round a number to three figures or three decimals, and no further."
)
DEADLINE = re.compile(r"\*\*Due \w+ \d+ \w+ \d{4}, \d\d:\d\d ")
"""Starts the line of a handout that gives its deadline, which may have been moved since."""
BOILERPLATE = (PLACEHOLDER, ROUNDING, *map(str.strip, CLOSING.splitlines()))
"""Lines of prose that release adds to every handout. A line that was ever released must stay in this."""
STAMP = re.compile(r"# Course ([\w.-]+), exercise ([\w-]+)")


def stamp(course_id: str, slug: str) -> str:
    """The line in a handout's first cell that still names it when all metadata is lost."""
    return f"# Course {course_id}, exercise {slug}"


def support_folder(slug: str) -> str:
    """Where a handout's first cell unpacks the public checks. Editors hide it."""
    return f".checks/{slug}"


class Question(Record):
    name: str
    title: str
    reading: str
    answers: tuple[str, ...]
    points: float


class WrittenQuestion(Record):
    name: str
    title: str
    prompt: str
    points: float
    model_answer: str
    rubric: tuple[RubricItem, ...]


class Exercise(Record):
    slug: str
    title: str
    questions: tuple[Question, ...] = ()
    written: tuple[WrittenQuestion, ...] = ()
    prose: tuple[str, ...] = ()
    """The lines of Markdown of every handout so far, which tell a student's words from ours."""
    given_code: tuple[str, ...] = ()
    earlier_prompts: tuple[dict[str, str | None], ...] = ()
    """`prompts` as each earlier handout had them. None stands for a question that was dropped since."""
    imports: tuple[str, ...] = ()
    fault: str | None = None
    """Why the exercise's source cannot be read. The other exercises are unaffected."""

    @property
    def answers(self) -> tuple[str, ...]:
        answers: list[str] = []
        for question in self.questions:
            answers += question.answers
        return tuple(answers)

    @property
    def libraries(self) -> set[str]:
        """The top-level modules that the master imports."""
        return {name.partition(".")[0] for name in self.imports}

    @property
    def prompts(self) -> dict[str, str | None]:
        """Each written question's name, by its title."""
        return {question.title: question.name for question in self.written}

    def prompts_among(self, headings: Container[str]) -> dict[str, str | None]:
        """`prompts` as in the handout that a notebook with these headings came from. By default today's."""

        def fit(prompts: dict[str, str | None]) -> tuple[int, int]:
            found = sum(title in headings for title in prompts)
            return found, found - len(prompts)

        best = max((self.prompts, *self.earlier_prompts), key=fit)
        return best if any(title in headings for title in best) else self.prompts

    @property
    def auto_points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def written_points(self) -> float:
        return sum(question.points for question in self.written)
