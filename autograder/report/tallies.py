"""How the class did on one exercise. A group's work is counted once, under whoever handed it in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from autograder.gradebook.grades import Grade
from autograder.gradebook.marks import State, Written
from autograder.gradebook.students import Student
from autograder.records import CellProblem, CheckResult, Outcome, QuestionResult

SUSPECT_SHARE = 0.8
FEWEST_TO_SUSPECT = 5


@dataclass
class CheckTally:
    """Each student is in one of the five counts."""

    slug: str
    question: QuestionResult
    check: CheckResult
    right: int = 0
    followed_through: int = 0
    failed: int = 0
    blocked: int = 0
    not_tried: int = 0

    @property
    def tried(self) -> int:
        return self.right + self.followed_through + self.failed

    @property
    def suspect(self) -> bool:
        """When nearly everyone who tries a check fails it, the fault may be the check's or the question's."""
        return self.tried >= FEWEST_TO_SUSPECT and self.failed >= SUSPECT_SHARE * self.tried

    def add(self, check: CheckResult) -> None:
        if check.outcome is Outcome.PASSED and check.follows:
            self.followed_through += 1
        elif check.outcome is Outcome.PASSED:
            self.right += 1
        elif check.outcome is Outcome.NOT_ATTEMPTED:
            self.not_tried += 1
        elif check.outcome is Outcome.BLOCKED:
            self.blocked += 1
        else:
            self.failed += 1


@dataclass
class MistakeTally:
    slug: str
    question: QuestionResult
    problem: str
    hint: str
    students: list[Student] = field(default_factory=list)


@dataclass
class ErrorTally:
    """One kind of error under one heading. Its words differ with each student's own names and paths."""

    slug: str
    problems: dict[Student, CellProblem] = field(default_factory=dict)

    @property
    def students(self) -> list[Student]:
        return list(self.problems)

    @property
    def costly(self) -> int:
        return sum(problem.cost_points for problem in self.problems.values())

    @property
    def typical(self) -> CellProblem:
        counts = Counter(problem.summary for problem in self.problems.values())
        return max(self.problems.values(), key=lambda problem: counts[problem.summary])

    @property
    def varies(self) -> bool:
        return len({problem.summary for problem in self.problems.values()}) > 1


@dataclass
class WrittenTally:
    marked: int = 0
    ticked: Counter[str] = field(default_factory=Counter)
    """Students by the item's id."""


@dataclass
class ExerciseTally:
    slug: str
    maximum: float = 0
    scores: list[float] = field(default_factory=list)
    pending: Counter[str] = field(default_factory=Counter)
    """Answers still to mark, by written question."""
    checks: dict[tuple[str, str], CheckTally] = field(default_factory=dict)
    mistakes: dict[tuple[str, str], MistakeTally] = field(default_factory=dict)
    written: dict[str, WrittenTally] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return sum(self.scores) / len(self.scores)

    @property
    def histogram(self) -> list[int]:
        """Students in each tenth of the range, and then those with full marks."""
        tenths = Counter(int(round(10 * score / (self.maximum or 1), 6)) for score in self.scores)
        return [tenths[tenth] for tenth in range(11)]

    def add(self, grade: Grade, score: float) -> None:
        self.maximum = grade.auto_max or 0
        self.scores.append(score)
        for question in grade.questions:
            self._add_checks(question)
            self._add_mistakes(question, grade.student)
        for written in grade.written:
            self._add_written(written, grade.excused)

    def _add_checks(self, question: QuestionResult) -> None:
        for check in question.checks:
            key = question.name, check.name
            if key not in self.checks:
                self.checks[key] = CheckTally(self.slug, question, check)
            self.checks[key].add(check)

    def _add_mistakes(self, question: QuestionResult, student: Student) -> None:
        hints = {check.problem: check.hint for check in question.checks if check.recognised}
        for problem, hint in hints.items():
            new = MistakeTally(self.slug, question, problem, hint)
            self.mistakes.setdefault((question.name, problem), new).students.append(student)

    def _add_written(self, written: Written, excused: bool) -> None:
        name = written.question.name
        if written.score is None and not excused:
            self.pending[name] += 1
        if written.mark and written.state is State.MARKED:
            tally = self.written.setdefault(name, WrittenTally())
            tally.marked += 1
            tally.ticked.update(written.mark.items.keys())


@dataclass
class Errors:
    """Of one exercise, in the notebooks that count and in those that are held because of one."""

    slug: str
    students: set[str] = field(default_factory=set)
    """Everyone whose notebook was looked at, with or without an error."""
    kinds: dict[tuple[str, str, str], ErrorTally] = field(default_factory=dict)

    def add(self, student: Student, problems: Iterable[CellProblem]) -> None:
        self.students.add(student.key)
        for problem in problems:
            exception = problem.message.partition(":")[0] if problem.kind == "error" else problem.kind
            tally = self.kinds.setdefault((problem.heading, problem.kind, exception), ErrorTally(self.slug))
            tally.problems.setdefault(student, problem)
