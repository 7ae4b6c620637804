"""An nbgrader course, with each exercise as an assignment of its own."""

import json
import re
from typing import Any

from autograder.course import Course
from autograder.course.exercise import PLACEHOLDER, Exercise
from autograder.files import Files, under
from autograder.release.bundle import grader_files, requirement_files
from autograder.release.handouts import Released, template

TEST_CELL = 'import nbgrader_marks; nbgrader_marks.score("{}", "{}", globals())'
# With no marked region nbgrader blanks a whole answer cell, so nothing leaks even without our config.
REGION_MARK = re.compile(r"^.*(?:BEGIN|END) SOLUTION.*\n?", re.M)


def nbgrader_course(course: Course, exercises: dict[str, Released]) -> Files:
    staff_only = grader_files(exercises) | requirement_files(course, course.exercises)
    files = under("grader", staff_only | {"nbgrader_marks.py": template("staff_marks.py.txt")})
    config = template("nbgrader_config.py.txt")
    files["nbgrader_config.py"] = config.replace(b"COURSE_ID", course.settings.id.encode())
    for slug, each in exercises.items():
        given = dict(each.handout)
        given[f"{slug}.ipynb"] = _source_notebook(each.kit.exercise, given[f"{slug}.ipynb"], each.solution)
        files |= under(f"source/{slug}", given | {"nbgrader_marks.py": template("student_marks.py.txt")})
    return files


def _source_notebook(exercise: Exercise, handout: bytes, solution: bytes) -> bytes:
    notebook = json.loads(solution)
    written = iter(exercise.written)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"] != [PLACEHOLDER]]
    for cell, blank in zip(notebook["cells"], json.loads(handout)["cells"], strict=True):
        if cell["source"] == blank["source"]:
            continue
        if cell["cell_type"] == "code":
            cell["source"] = REGION_MARK.sub("", "".join(cell["source"])).rstrip()
            cell["metadata"] = _metadata(cell["id"], solution=True) | {"handout": "".join(blank["source"])}
        else:
            prompt = next(written)
            cell["metadata"] = _metadata(f"written-{prompt.name}", solution=True, points=prompt.points)
    # Last, since an answer is what its name holds when the notebook ends.
    for number, question in enumerate(exercise.questions, 1):
        notebook["cells"].append(
            {
                "cell_type": "code",
                "id": f"test-{number}",
                "metadata": _metadata(question.name, solution=False, points=question.points),
                "source": TEST_CELL.format(exercise.slug, question.name),
                "execution_count": None,
                "outputs": [],
            }
        )
    return json.dumps(notebook, indent=1).encode()


def _metadata(name: str, solution: bool, points: float | None = None) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "schema_version": 3,
        "grade_id": re.sub(r"[^A-Za-z0-9_-]", "_", name),
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
    }
    if points is not None:
        fields["points"] = points
    return {"nbgrader": fields}
