"""Routes `otter run` through the engine. otter itself is left an empty notebook to execute."""

import shutil
from pathlib import Path
from typing import Any

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.test_files.abstract_test import TestCase, TestCaseResult
from otter.test_files.exception_test import ExceptionTestFile

from autograder.errors import GraderError, UserError
from autograder.hosts.submission import describe_check, grade_upload, question_id
from autograder.machine import require_confinement
from autograder.records import Options, Outcome, QuestionResult


class Engine(AbstractOtterPlugin):
    """Any exception other than otter's own ends the run without a score."""

    def before_grading(self, config: Any) -> None:
        require_confinement()
        upload = Path(self.submission_path).parent
        self.marked = grade_upload(upload.parent / "source", upload, Options(secrets=(upload.parent,)))
        if all(each.trouble for each in self.marked):
            raise UserError(self.marked[0].trouble)
        # otter would unpickle the student's log, and its kernel would import their modules, unconfined.
        for path in upload.iterdir():
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        nbformat.write(nbformat.v4.new_notebook(), self.submission_path)

    def before_execution(self, submission: Any) -> Any:
        return nbformat.v4.new_notebook()

    def after_grading(self, results: Any) -> None:
        if results.has_catastrophic_failure():
            raise GraderError(f"otter's own kernel failed: {results.catastrophic_error}")
        notes = [each.trouble for each in self.marked if each.trouble]
        notes += (each.choice for each in self.marked if each.choice)
        for result in (each.result for each in self.marked):
            notes += (problem.summary for problem in result.problems)
            notes += result.notes
            for question in result.questions:
                name = question_id(self.marked, result.exercise, question.name)
                results.results[name] = _test_file(name, question)
        results.set_output("\n".join(notes))


def _test_file(name: str, question: QuestionResult) -> Any:
    cases = [TestCase(check.name, None, check.hidden, check.points, None, None) for check in question.checks]
    test_file = ExceptionTestFile(name, "", cases, all_or_nothing=False)
    test_file.test_case_results = [
        TestCaseResult(case, describe_check(check), check.outcome is Outcome.PASSED)
        for case, check in zip(cases, question.checks)
    ]
    # otter's own sum knows nothing of partial credit.
    test_file.update_score(question.score)
    return test_file
