"""What the site adds to `review`: who has not handed in, second looks, extending, returning and exporting."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from pydantic import FiniteFloat
from werkzeug.utils import secure_filename

from autograder import export as exporting
from autograder.errors import UserError
from autograder.gradebook import decide
from autograder.gradebook import second_looks as looks
from autograder.gradebook.absence import find_absent
from autograder.gradebook.decisions import Extension
from autograder.gradebook.history import Decisions, Entry, entries_of_kind
from autograder.gradebook.returns import returned_exercises
from autograder.gradebook.students import ClassList
from autograder.records import Record
from autograder.report.history_words import on_the_clocks
from autograder.report.homework import Homework
from autograder.review.blueprint import for_every_template
from autograder.review.context import Form, book, in_order_to_list, marker, record_by_alias
from autograder.site.context import site
from autograder.site.homeworks import homeworks_of
from autograder.site.returning import loose_ends, return_homework

pages = Blueprint("staff", __name__, url_prefix="/staff")
pages.context_processor(for_every_template)
FIELDS = {
    "with `dimred review`": "from the first page",
    "--auto-only": "“Leave written answers out”",
    "--column": "“Column”",
    "--maximum": "“Out of”",
    "--roster": "the form",
}


class ExtensionForm(Form):
    """`text` is the reason. Without `until`, the extension is taken back."""

    student: str
    until: str | None = None


class ReturnForm(Form):
    undo: bool = False


class ExportForm(Record):
    column: str | None = None
    maximum: FiniteFloat | None = None
    auto_only: bool = False


@pages.get("/homework")
def homeworks() -> str:
    return render_template(
        "site/staff_homeworks.html",
        homeworks=homeworks_of(book().course).values(),
        returned=returned_exercises(book()),
        handouts=site().handouts,
        on_the_clocks=on_the_clocks,
    )


@pages.get("/homework/<path:name>")
def homework(name: str) -> str:
    found = _homework(name)
    class_list = ClassList(book())
    students = in_order_to_list(class_list.keys_of(listing)[0] for listing in class_list.on_roster)
    absence = find_absent(book(), found.slugs)
    absent = {listing.key for listing in absence.absent}
    return render_template(
        "site/staff_homework.html",
        homework=found,
        students=students,
        absent=[student for student in students if student.person in absent],
        doubt=absence.doubt,
        extensions=_extensions(class_list, found),
        class_list=class_list,
        is_returned=returned_exercises(book()).issuperset(found.slugs),
        loose_ends=loose_ends(book(), found.slugs),
        on_the_clocks=on_the_clocks,
    )


@pages.post("/extend/<path:name>")
def extend(name: str) -> dict[str, object]:
    form = ExtensionForm.model_validate(request.get_json())
    key = record_by_alias(form.student).student.key
    with book().writing():
        for slug in _homework(name).slugs:
            decide.extend(book(), key, slug, form.until, form.text, who=marker().name)
    return {}


@pages.post("/return/<path:name>")
def give_back(name: str) -> dict[str, object]:
    form = ReturnForm.model_validate(request.get_json())
    return_homework(book(), _homework(name).slugs, marker().name, form.undo)
    return {}


@pages.post("/export/<path:name>")
def export(name: str) -> ResponseReturnValue:
    found = _homework(name)
    filled = {field: request.form[field] for field in ExportForm.model_fields if request.form.get(field)}
    form = ExportForm.model_validate(filled)
    is_whole = list(found.slugs) == book().course.select([name])
    with TemporaryDirectory() as scratch:
        try:
            done = exporting.export(
                book().folder,
                book().course,
                roster=_uploaded_roster(Path(scratch)),
                assignment=[name] if is_whole else found.slugs,
                **form.model_dump(),
            )
        except UserError as error:
            refusal = _in_the_pages_words(str(error).replace(f"{scratch}/", ""))
            return render_template("site/staff_export.html", homework=found, refusal=refusal), 400
    files = [path.relative_to(book().folder / "export").as_posix() for path in done.files]
    notes = [_in_the_pages_words(note) for note in done.notes]
    return render_template(
        "site/staff_export.html", homework=found, files=files, notes=notes, left_out=done.left_out
    )


@pages.get("/exported/<path:file>")
def exported_file(file: str) -> ResponseReturnValue:
    return send_from_directory((book().folder / "export").absolute(), file, as_attachment=True, max_age=0)


@pages.get("/second-looks")
def second_looks() -> str:
    requests = looks.all_requests(book())
    return render_template(
        "site/staff_second_looks.html",
        waiting=[each for each in requests if each.reply is None],
        answered=[each for each in reversed(requests) if each.reply is not None],
        class_list=ClassList(book()),
        titles=looks.question_titles,
        longest=looks.LONGEST,
        on_the_clocks=on_the_clocks,
    )


@pages.post("/second-looks/<who>/<slug>/<question>")
def reply(who: str, slug: str, question: str) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    for each in looks.requests_in(record_by_alias(who).history):
        if (each.exercise, each.question) == (slug, question):
            looks.reply(book(), each, form.text or "", marker().name, form.version)
            return {}
    raise UserError("That student has not asked about that question.")


@pages.app_template_global()
def second_looks_waiting() -> int:
    return sum(each.reply is None for each in looks.all_requests(book()))


def _homework(name: str) -> Homework:
    return homeworks_of(book().course).get(name) or abort(404)


def _in_the_pages_words(message: str) -> str:
    for on_the_command_line, here in FIELDS.items():
        message = message.replace(on_the_command_line, here)
    return message


def _uploaded_roster(scratch: Path) -> Path | None:
    upload = request.files.get("roster")
    if not upload:
        return None
    path = scratch / (secure_filename(upload.filename or "")[-100:] or "roster.csv")
    upload.save(path)
    return path


def _extensions(class_list: ClassList, homework: Homework) -> dict[str, set[Extension]]:
    """By the student's leading key. One made for a single exercise may differ from the rest."""
    entries: dict[str, list[Entry]] = {}
    for entry in entries_of_kind(book(), Extension):
        if student := class_list.students.get(str(entry.student)):
            entries.setdefault(class_list.keys_of(student)[0].key, []).append(entry)
    extensions: dict[str, set[Extension]] = {}
    for key, own in entries.items():
        for slug in homework.slugs:
            if extension := Decisions(own).get(Extension, slug):
                extensions.setdefault(key, set()).add(extension)
    return extensions
