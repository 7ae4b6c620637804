"""Commands for the course site."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.changing import AssignmentName, Undo
from autograder.cli.common import CourseOption, app, open_course, say
from autograder.cli.grading import Jobs, Scheduler, Unsandboxed, stop_on_sigterm
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.course import Course
    from autograder.gradebook import Gradebook
    from autograder.records import Options

SiteFolder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that holds the gradebook.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
WHO = "A student's key, full name or id, or a marker's name"


@app.command()
def invite(
    folder: SiteFolder,
    roster: Annotated[Path | None, typer.Option(help="The whole class list.")] = None,
    staff: Annotated[str | None, typer.Option(metavar="NAME", help="The name on their marks.")] = None,
    instructor: Annotated[
        bool | None, typer.Option("--instructor/--marker", help="With --staff. Default: a marker.")
    ] = None,
    renew: Annotated[str | None, typer.Option(metavar="WHO", help=f"{WHO}: replace their key.")] = None,
    revoke: Annotated[str | None, typer.Option(metavar="WHO", help=f"{WHO}: end their key.")] = None,
    url: Annotated[
        str | None, typer.Option(help="The site's address. Default: http://127.0.0.1:8000")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Make keys for the site, and print their links as CSV. Only the new ones can be shown."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.keys import Role
    from autograder.site import inviting

    if sum(each is not None for each in (roster, staff, renew, revoke)) != 1:
        raise UserError("Give one of --roster, --staff, --renew and --revoke.")
    if instructor is not None and staff is None:
        raise UserError("--instructor and --marker go with --staff NAME.")
    address = inviting.checked_url(url or inviting.DEFAULT_URL)
    role = {True: Role.INSTRUCTOR, False: Role.MARKER, None: None}[instructor]
    creates = roster is not None or staff is not None
    # In one transaction with the printing: a key that could not be shown is of no use to anybody.
    with open_gradebook(folder, open_course(course), create=creates) as book, book.writing():
        if revoke is not None:
            _note(f"The key of {inviting.revoke(book, revoke).name} no longer works.")
            return
        if roster is not None:
            invitations = inviting.invite_students(book, roster)
            _note_the_class(book, len(invitations))
        elif staff is not None:
            invitations = inviting.invite_staff(book, staff, role)
            _note_the_role(book, staff, is_new=bool(invitations))
        else:
            invitations = inviting.renew(book, str(renew))
        typer.echo(inviting.as_table(invitations, address), nl=False)
    if invitations and not url:
        _note("These links work on this machine only. For others, give the site's address with --url.")


@app.command()
def serve(
    folder: SiteFolder,
    host: Annotated[str, typer.Option(help="Beyond this machine, put a TLS proxy in front.")] = "127.0.0.1",
    port: Port = 8000,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    handouts: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="What `release` wrote. Default: the course's assignments/."),
    ] = None,
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The proxy whose X-Forwarded headers are believed.")
    ] = "127.0.0.1",
    unsandboxed: Unsandboxed = False,
    course: CourseOption = None,
) -> None:
    """Run the course site: students hand in and hear back, and staff mark."""
    from autograder.records import Options
    from autograder.site import server

    if handouts and not handouts.is_dir():
        raise UserError(f"There is no folder named {handouts}.")
    stop_on_sigterm()
    options = Options(jobs=jobs, scheduler=scheduler, sandboxed=not unsandboxed)
    server.serve(folder, open_course(course), options, host, port, handouts, proxy, _announce)
    say(f"Grades and feedback in {folder} are up to date.")


@app.command("return")
def return_command(
    folder: SiteFolder, assignment: AssignmentName, undo: Undo = False, course: CourseOption = None
) -> None:
    """Let students see their marks and feedback on the site, which then takes no more work for it."""
    from autograder.gradebook import open_gradebook
    from autograder.site.returning import loose_ends, return_homework

    with open_gradebook(folder, open_course(course)) as book:
        return_homework(book, [assignment], undo=undo)
        if undo:
            say(f"{assignment} is no longer returned.")
        else:
            say(
                f"Returned {assignment}. The site takes no more work for it.", *loose_ends(book, [assignment])
            )


def serve_demo(out: Path, course: "Course", options: "Options", port: int) -> None:
    from autograder.demo import ROSTER, VISITOR
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.keys import Role
    from autograder.site import inviting, server

    # New keys each time, as those of an earlier run cannot be read back.
    with open_gradebook(out / "graded", course) as book:
        inviting.invite_students(book, out / "class" / ROSTER)
        inviting.invite_staff(book, "Demo Instructor", Role.INSTRUCTOR)
        [student] = inviting.renew(book, VISITOR)
        [instructor] = inviting.renew(book, "Demo Instructor")

    def announce(address: str) -> None:
        say(f"A student:     {student.link(address)}", f"An instructor: {instructor.link(address)}")
        say(f"Open one of them in a private window. Notebooks to hand in lie in {out / 'class'}.")
        _announce(address)

    stop_on_sigterm()
    server.serve(out / "graded", course, options, port=port, handouts=out / "handouts", announce=announce)


def _announce(address: str) -> None:
    say(f"The site is at {address}", "Press Ctrl-C to stop it.")


def _note(sentence: str) -> None:
    """Beside the CSV, which may be on its way to a file."""
    say(sentence, err=True)


def _note_the_class(book: "Gradebook", new: int) -> None:
    from autograder.gradebook.students import ClassList
    from autograder.site.inviting import off_the_roster

    kept = len(ClassList(book).on_roster) - new
    _note(f"New keys: {new}. Keep this table, as they cannot be shown again.")
    if kept:
        _note(f"Students who keep the key that they have: {kept}. For a lost one, use --renew WHO.")
    if others := off_the_roster(book):
        _note(f"Not on this roster, but their keys work until you --revoke them: {'; '.join(others)}.")


def _note_the_role(book: "Gradebook", name: str, is_new: bool) -> None:
    from autograder.gradebook.keys import Role
    from autograder.site.inviting import staff_called

    [member] = staff_called(book, name)
    if member.role is Role.INSTRUCTOR:
        _note(f"{member.name} is an instructor.")
    else:
        _note(f"{member.name} is a marker. To let them decide, return and export too, add --instructor.")
    if not is_new:
        _note("They keep the key that they have. For a lost one, use --renew WHO.")
