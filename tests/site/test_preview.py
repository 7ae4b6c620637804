"""What students see before the return must be the same, whatever the hidden checks say."""

import pytest

from autograder.course.kit import build_kits
from autograder.expect import hidden, public
from autograder.intake.notebooks import as_notebook
from autograder.judge import grading
from autograder.judge.choices import resting_on_choices
from autograder.records import CheckResult, Options, QuestionResult
from tests.site.course import HIDDEN, notebook, site_course
from tests.support import grade_each, solution

OTHER_TRUTH = HIDDEN.replace("top, 9,", "top, 7,").replace('== "second"', '== "third"')
CASES = {
    "right": {},
    "two readings": {"last_cell": "top = 7"},
    "out of form at the end": {"last_cell": "top = 'done'\npick = 'neither'"},
    "errors that may cost": {"top": "top = 9\n[].absent\ntop += heads.absent", "last_cell": "1 / 0"},
    "another version's": {"top": "import only_there\ntop = only_there.TOP"},
    "perhaps another version's": {"top": "top = 9\nimport only_there\ntop = only_there.TOP - 2"},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each case, where its answers are right and where they are wrong."""
    root = tmp_path_factory.mktemp("preview")
    (root / "libraries").mkdir()
    (root / "libraries/only_there.py").write_text("TOP = 9")
    found = {name: [] for name in CASES}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grading, "installed", lambda *_: root / "libraries")
        for name, checks in {"one": HIDDEN, "other": OTHER_TRUTH}.items():
            course = site_course(root / name, checks, '[library_sets]\nlaptop = ["only-there"]')
            kit = build_kits(course, ["runs"])["runs"]
            for case, changes in CASES.items():
                handed_in = as_notebook(notebook(course, "runs", **changes))
                found[case].append(grading.grade_notebook(kit, handed_in, Options()))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_preview_is_the_same_under_other_hidden_checks(results, case):
    one, other = results[case]
    assert one.status == other.status == "graded"
    assert (one.score, one.notes, one.problems) != (other.score, other.notes, other.problems)
    assert one.preview == other.preview
    assert not any(each.cost_points or each.in_caller for each in one.preview.problems)
    flagged = [[check.name for check in each.checks if check.rests_on_a_choice] for each in (one, other)]
    assert flagged == [["pick_is_right"]] * 2


@pytest.mark.slow
def test_the_preview_makes_the_allowances_that_the_grade_does(results):
    for case in ("out of form at the end", "another version's"):
        preview = results[case][0].preview
        assert [check.outcome for check in preview.checks] == ["passed", "passed"]
        assert preview.notes and not preview.problems


@pytest.mark.slow
def test_the_preview_says_of_a_figure_what_the_students_own_check_does():
    notebooks = {
        "untitled": solution("gamma-sweep", edits={'title=f"γ = {gamma:g}"': 'title="PC1 vs PC2"'}),
        "of wrong results": solution("gamma-sweep", edits={"gamma=gamma": "gamma=gamma / 2"}),
    }
    results = grade_each("gamma-sweep", notebooks, jobs=1)
    untitled, of_wrong_results = (results[name].preview.checks for name in notebooks)
    assert [check.problem[:13] for check in untitled if check.problem] == ["No title says"]
    assert results["of wrong results"].score < 10
    assert {(check.outcome, check.follows) for check in of_wrong_results} == {("passed", ())}


def test_follow_through_from_a_check_on_a_choice_rests_on_it_too():
    def pick(pick): ...
    def rate(rate): ...
    def cost(cost): ...
    def alone(rate): ...
    def for_the_pick(rate, pick): ...
    def from_the_rate(cost, rate): ...
    def unrelated(cost): ...

    checks = [public("a")(pick), public("a")(rate), public("b")(cost), hidden("a", 1)(alone)]
    checks += [
        hidden("a", 1)(for_the_pick),
        hidden("b", 1, ["rate"])(from_the_rate),
        hidden("b", 1)(unrelated),
    ]
    facts = {"label": "", "points": 1, "outcome": "passed"}
    ran = tuple(CheckResult(name=check.name, hidden=check.hidden, **facts) for check in checks)
    [flagged] = resting_on_choices(
        (QuestionResult(name="a", title="", reading="", checks=ran),), checks, {"pick"}
    )
    assert [check.name for check in flagged.checks if check.rests_on_a_choice] == [
        "for_the_pick",
        "from_the_rate",
    ]
