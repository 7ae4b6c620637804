"""A site with its real queue and workers, and the people who use it."""

import io
import re
import time
from contextlib import contextmanager
from dataclasses import dataclass

from autograder import batch
from autograder.files import write_files, zip_files
from autograder.gradebook import open_gradebook
from autograder.gradebook.keys import Role
from autograder.records import Options
from autograder.site import inviting
from autograder.site.application import create_app
from tests.site.course import notebook, site_course, write_roster

STUDENTS = 40


def until(holds):
    deadline = time.monotonic() + 240
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Visitor:
    """A browser's cookies, and the API with the same key."""

    def __init__(self, site, invitation=None):
        self.site = site
        self.invitation = invitation
        self.browser = site.app.test_client()
        self.token = self._token()
        if invitation:
            self.student = invitation.student
            self.bearer = {"Authorization": f"Bearer {invitation.key}"}
            assert self.post("/sign-in", data={"key": invitation.link()}).status_code == 303
            self.token = self._token()

    def _token(self):
        return re.search(r'name="csrf_token" value="([^"]+)', self.get("/sign-in").text)[1]

    def get(self, path):
        return self.browser.get(path)

    def post(self, path, **more):
        return self.browser.post(path, headers={"X-CSRFToken": self.token}, **more)

    def send(self, content, name="work.ipynb"):
        form = {"file": (io.BytesIO(content), name)}
        return self.site.app.test_client().post("/api/hand-ins", data=form, headers=self.bearer)

    def result(self, receipt):
        def ask():
            return self.site.app.test_client().get(f"/api/hand-ins/{receipt}", headers=self.bearer).json

        until(lambda: ask()["state"] == "done")
        return ask()

    def hand_in(self, slug, **changes):
        reply = self.send(notebook(self.site.course, slug, **changes))
        assert reply.status_code == 202, reply.json
        return self.result(reply.json["id"])


@dataclass
class RunningSite:
    course: object
    folder: object
    app: object
    invitations: list

    def book(self):
        return open_gradebook(self.folder, self.course)

    def student(self):
        """One whom no other test has used."""
        return Visitor(self, self.invitations.pop())

    def staff(self, name, role):
        with self.book() as book:
            inviting.invite_staff(book, name, role)
            return Visitor(self, *inviting.renew(book, name))

    def instructor(self):
        return self.staff("Ida Instructor", Role.INSTRUCTOR)


@contextmanager
def running_site(root):
    course = site_course(root / "course")
    zips = {f"{slug}/{slug}.zip": zip_files({f"{slug}.ipynb": b"{}"}) for slug in course.exercises}
    for name, assignment in course.settings.assignments.items():
        zips[f"{name}.zip"] = zip_files({f"{name}/{slug}/x.ipynb": b"{}" for slug in assignment.exercises})
    write_files(course.root / "assignments", zips)
    roster = write_roster(root / "roster.csv", *(f"S{number} Student" for number in range(STUDENTS)))
    with open_gradebook(root / "out", course, create=True) as book:
        invitations = inviting.invite_students(book, roster)
    with batch.open_queue(root / "out", course, Options(jobs=1)) as queue:
        yield RunningSite(course, root / "out", create_app(root / "out", course, queue), invitations)
