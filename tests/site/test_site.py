"""The site through its routes, with the real queue behind it."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from autograder.batch.admission import Told, admit
from autograder.export import export
from autograder.files import MB, write_file, zip_files
from autograder.gradebook import decide
from autograder.gradebook.history import entries
from autograder.gradebook.keys import Role
from autograder.gradebook.record import record_of
from autograder.gradebook.standing import standing_of
from autograder.review.aliases import alias
from autograder.site import inviting
from autograder.site.access import ROUTES
from autograder.site.returning import loose_ends, return_homework
from tests.site.course import notebook
from tests.site.serving import Visitor, running_site, until
from tests.support import handout, rows

pytestmark = pytest.mark.slow

ANYBODY = {"stranger", "student", "marker", "instructor"}
STUDENT = {"student"}
STAFF = {"marker", "instructor"}
INSTRUCTOR = {"instructor"}
# Every route, and who gets past the door. A new one must be added.
TABLE = {
    "GET /static/site.css": ANYBODY,
    "GET /staff/static/review.css": ANYBODY,
    "GET /": ANYBODY,
    "GET /sign-in": ANYBODY,
    "POST /sign-in": ANYBODY,
    "GET /homework": STUDENT,
    "GET /homework/plain": STUDENT,
    "GET /handouts/plain.zip": STUDENT,
    "GET /attempts/{attempt}": STUDENT,
    "GET /feedback/runs": STUDENT,
    "GET /grades/plain": STUDENT,
    "POST /second-looks/runs": STUDENT,
    "POST /hand-ins": STUDENT,
    "GET /hand-ins/{receipt}": STUDENT,
    "POST /api/hand-ins": STUDENT,
    "GET /api/hand-ins/{receipt}": STUDENT,
    "GET /staff/": STAFF,
    "GET /staff/alive": STAFF,
    "GET /staff/next/runs/why": STAFF,
    "GET /staff/student/{who}": STAFF,
    "GET /staff/student/{who}/runs/why": STAFF,
    "POST /staff/student/{who}/runs/why": STAFF,
    "POST /staff/open/{who}/runs/why": STAFF,
    "POST /staff/item/runs/why": STAFF,
    "POST /staff/item/runs/why/none": STAFF,
    "GET /staff/report": STAFF,
    "GET /staff/report.html": STAFF,
    "GET /staff/report-plain.html": STAFF,
    "GET /staff/feedback/{folder}/runs.html": STAFF,
    "GET /staff/similarity.html": STAFF,
    "GET /staff/homework": STAFF,
    "GET /staff/homework/plain": STAFF,
    "GET /staff/second-looks": STAFF,
    "POST /staff/second-looks/{who}/runs/top": STAFF,
    "POST /staff/holds/{who}/accept": INSTRUCTOR,
    "POST /staff/mend/{who}/runs/1/1": INSTRUCTOR,
    "POST /staff/override/{who}/runs": INSTRUCTOR,
    "POST /staff/dismiss/{who}": INSTRUCTOR,
    "POST /staff/restore/{who}": INSTRUCTOR,
    "POST /staff/extend/plain": INSTRUCTOR,
    "POST /staff/return/plain": INSTRUCTOR,
    "POST /staff/export/later": INSTRUCTOR,
    "GET /staff/exported/none.csv": INSTRUCTOR,
    "POST /sign-out": ANYBODY,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@contextmanager
def returned(site, name):
    with site.book() as book:
        return_homework(book, [name])
        try:
            yield
        finally:
            return_homework(book, [name], undo=True)


def record(site, visitor):
    with site.book() as book:
        return record_of(book, visitor.student)


def test_the_table_has_every_route(site):
    addresses = site.app.url_map.bind("localhost")
    listed = set()
    for line in TABLE:
        method, path = re.sub(r"{\w+}", "1", line).split()
        listed.add((method, addresses.match(path, method, return_rule=True)[0].rule))
    rules = list(site.app.url_map.iter_rules())
    assert listed == {(method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert set(ROUTES) == {rule.endpoint for rule in rules}


def test_every_route_as_each_role(site):
    ana = site.student()
    receipt = ana.hand_in("runs")["id"]
    known = record(site, ana)
    places = {"who": alias(ana.student), "folder": known.student.folder, "attempt": known.attempts[0].id}
    people = {"stranger": Visitor(site), "student": ana, "instructor": site.instructor()}
    people["marker"] = site.staff("Mo Marker", Role.MARKER)
    with returned(site, "plain"):
        for line, roles in TABLE.items():
            method, path = line.format(receipt=receipt, **places).split(maxsplit=1)
            for role, visitor in people.items():
                if method == "GET":
                    status = visitor.get(path).status_code
                elif path == "/sign-in":
                    status = visitor.post(path, data={"key": ana.invitation.key}).status_code
                    people["stranger"] = Visitor(site)
                else:
                    assert visitor.browser.post(path, json={}).status_code in (400, 401, 403), "no token"
                    status = visitor.post(path, json={"nonsense": 1}).status_code
                if role not in roles:
                    assert status == (401 if role == "stranger" else 403), (line, role)
                elif method == "GET" and "none" not in path:
                    assert status in (200, 302), (line, role)
                else:
                    assert status in (200, 303, 400, 404), (line, role)


def test_a_route_outside_the_table_is_closed(site, monkeypatch):
    monkeypatch.delitem(ROUTES, "staff.homeworks")
    assert site.instructor().get("/staff/homework").status_code == 403


def test_a_student_reaches_nothing_of_anothers_and_no_unopened_handout(site):
    ana, ben = site.student(), site.student()
    receipt = ana.hand_in("runs")["id"]
    closed = [
        f"/hand-ins/{receipt}",
        f"/api/hand-ins/{receipt}",
        f"/attempts/{record(site, ana).attempts[0].id}",
    ]
    closed += ["/homework/later", "/feedback/runs", "/grades/plain", "/attempts/" + "9" * 30]
    closed += [f"/handouts/{name}.zip" for name in ("later", "future", "everything", "../assignments/later")]
    closed += ["/static/../application.py", "/api/hand-ins/" + "9" * 30]
    assert {path: ben.get(path).status_code for path in closed} == dict.fromkeys(closed, 404)
    assert "Pumps future" not in ben.get("/homework").text
    with returned(site, "plain"):
        assert ben.get("/feedback/runs").status_code == 404
    assert ben.get("/handouts/runs.zip").data == (site.course.root / "assignments/runs/runs.zip").read_bytes()


def test_a_change_needs_the_token_and_a_session_ends_with_signing_out_or_its_key(site):
    ana = site.student()
    form = {"file": (io.BytesIO(notebook(site.course, "runs")), "work.ipynb")}
    assert ana.browser.post("/api/hand-ins", data=form).status_code == 400
    assert not record(site, ana).attempts
    cookie = ana.browser.get_cookie(site.app.config["SESSION_COOKIE_NAME"])
    assert cookie.http_only and cookie.same_site == "Lax"
    assert "Secure" in site.app.test_client().get("https://localhost/sign-in").headers["Set-Cookie"]
    ana.post("/sign-out")
    ana.browser.set_cookie(cookie.key, cookie.value)
    assert ana.get("/homework").status_code == 401
    again = Visitor(site, ana.invitation)
    assert "somebody else" in again.post("/sign-in", data={"key": site.invitations[0].key}).text
    assert ana.invitation.name in again.get("/homework").text
    with site.book() as book:
        inviting.revoke(book, ana.student)
    assert again.get("/homework").status_code == again.send(b"{}").status_code == 401


def all_that_is_shown(site, visitor, answer):
    """With what differs between any two students, or two moments, taken out."""
    attempt = record(site, visitor).attempts[-1].id
    paths = [
        "/homework",
        "/homework/plain",
        "/homework/helped",
        f"/attempts/{attempt}",
        f"/hand-ins/{answer['id']}",
    ]
    text = "\n".join(visitor.get(path).text for path in paths)
    text += json.dumps(answer | {"id": None, "time": None})
    text = text.replace(visitor.invitation.name, "NAME")
    return re.sub(r'<time.*?</time>|value="[^"]*"|/attempts/\d+|id="receipt">[^<]*', "", text)


def test_before_the_return_right_wrong_held_and_faulted_work_look_alike(site):
    shown, stands = [], []
    for value in (9, 3, 13):
        student = site.student()
        student.hand_in("runs")
        answer = student.hand_in("runs", ran=True, top=f"# Mine\ntop = {value}\ntop += heads.absent")
        shown.append(all_that_is_shown(site, student, answer))
        known = record(site, student)
        stands.append((known.result_of(known.attempts[-1]).result.score, len(standing_of(known).holds)))
    assert stands == [(6, 0), (2, 1), (None, 1)]
    assert shown[0] == shown[1] == shown[2]
    assert "It ran for you, and fails here" in shown[0]
    assert (answer["exercise"], answer["score"]) == ("runs", None)


def test_with_hints_a_choice_stays_unjudged_until_the_return(site):
    ana, ben = site.student(), site.student()
    right = ana.hand_in("hints", top="top = 3", pick="pick = 'second'")
    wrong = ben.hand_in("hints", top="top = 3", pick="pick = 'third'")
    shown = [all_that_is_shown(site, *each) for each in ((ana, right), (ben, wrong))]
    assert shown[0].replace("second", "third") == shown[1].replace("second", "third")
    assert "Take the other end" in shown[0] and "pump is picked" not in shown[0]
    assert [right["notebooks"][0][key] for key in ("score", "out_of", "unjudged")] == [0, 4, 2]
    with returned(site, "helped"):
        assert [ana.result(right["id"])["score"], ben.result(wrong["id"])["score"]] == [2, 0]


def test_only_a_new_notebook_that_was_graded_uses_a_try(site):
    ana, ben = site.student(), site.student()
    blank = ana.result(ana.send(json.dumps(handout("hints", site.course)).encode()).json["id"])
    assert ana.send(b"{", "hints.ipynb").status_code == 400
    fault = ana.hand_in("hints", top="top = 13")
    assert fault["notebooks"][0]["status"] == "our-fault"
    assert (blank["score"], fault["score"]) == (None, None)
    assert "pump is picked" not in ben.get(f"/hand-ins/{ben.hand_in('hints', pick='pick = ...')['id']}").text
    assert "ZeroDivision" not in ana.get(f"/hand-ins/{fault['id']}").text
    scores = [ana.hand_in("hints", top=f"top = {value}")["score"] for value in (3, 3, 9, 4, 3)]
    assert scores == [0, 0, 4, None, 0]


def test_uploads_at_once_get_no_more_tries(site):
    ana = site.student()
    files = [notebook(site.course, "hints", top=f"top = {value}") for value in range(20, 25)]
    with ThreadPoolExecutor(len(files)) as pool:
        answers = list(pool.map(lambda file: ana.result(ana.send(file).json["id"]), files))
    assert sum(answer["score"] is not None for answer in answers) == 2
    assert [ana.result(each["id"])["score"] for each in answers] == [each["score"] for each in answers]


def test_opening_and_closing_go_by_the_servers_clock(site):
    ana = site.student()
    files = {f"{slug}.ipynb": notebook(site.course, slug) for slug in ("future", "past", "runs")}
    early, late = ana.send(files.pop("future.ipynb")), ana.send(files["past.ipynb"])
    assert (early.status_code, late.status_code) == (400, 400)
    assert "opens on Thursday 1 January 2099" in early.json["error"] and "has closed" in late.json["error"]
    assert not record(site, ana).attempts
    answer = ana.result(ana.send(zip_files(files), "all.zip").json["id"])
    assert (answer["exercise"], answer["left_out"]) == ("runs", ["Pumps past has closed."])
    files["runs.ipynb"] = notebook(site.course, "runs", top="top = 3")
    extension = {"student": alias(ana.student), "until": "2099-01-01T10:00", "text": "A private matter"}
    assert site.instructor().post("/staff/extend/over", json=extension).status_code == 200
    answer = ana.result(ana.send(zip_files(files), "all.zip").json["id"])
    assert [(each["exercise"], each["counts"]) for each in answer["notebooks"]] == [
        ("past", True),
        ("runs", True),
    ]
    page = ana.get("/homework").text
    assert 'extension until <b><time datetime="2099-01-01T10:00:00-05:00"' in page and "private" not in page
    assert record(site, ana).history[-1].who == "Ida Instructor"


def test_a_moved_deadline_holds_at_once_and_a_broken_edit_changes_nothing(site):
    ana = site.student()
    path = site.course.root / "source/course.toml"
    settings = path.read_text()
    try:
        path.write_text(settings.replace("opens = 2099", "opens = 2020"))
        assert ana.get("/handouts/later.zip").status_code == 200
        path.write_text("[not finished")
        assert ana.get("/handouts/later.zip").status_code == 200
    finally:
        path.write_text(settings)
    assert ana.get("/handouts/later.zip").status_code == 404


def test_the_return_ends_hand_ins_but_waits_for_an_extension(site):
    ana, ben = site.student(), site.student()
    receipts = [each.hand_in("runs", top="top = 3")["id"] for each in (ana, ben)]
    with site.book() as book:
        decide.extend(book, ben.student, "plain", "2099-05-01 12:00")
        assert "With an extension: 1 student." in " ".join(loose_ends(book, ["plain"]))
    with returned(site, "plain"):
        assert [ana.result(receipts[0])["score"], ben.result(receipts[1])["score"]] == [2, None]
        assert "That is the lowest" in ana.get("/feedback/runs").text
        assert ben.get("/feedback/runs").status_code == 404
        assert [each.send(notebook(site.course, "runs")).status_code for each in (ana, ben)] == [400, 202]


def test_a_second_look_is_asked_once_after_the_return_and_lies_in_the_history(site):
    ana = site.student()
    ana.hand_in("runs")

    def ask(question="top", text="Please look."):
        return ana.post("/second-looks/runs", data={"question": question, "text": text}).status_code

    assert ask() == 403
    with returned(site, "plain"):
        assert [ask("none"), ask(text=" "), ask(text="x" * 2001)] == [400] * 3
        assert [ask(), ask(), ask(text="And again.")] == [303, 303, 400]
        address = f"/staff/second-looks/{alias(ana.student)}/runs/top"
        assert (
            site.staff("Mo Marker", Role.MARKER).post(address, json={"text": "It stands."}).status_code == 200
        )
        assert site.instructor().post(address, json={"text": "Unseen."}).status_code == 409
        assert "It stands." in ana.get("/homework/plain").text
    with site.book() as book:
        said = [(entry.kind, entry.who) for entry in entries(book, ana.student)]
    assert said == [("SecondLook", "the student"), ("Reply", "Mo Marker")]


def test_markers_are_offered_no_decision(site):
    ana = site.student()
    ana.hand_in("runs")
    ana.hand_in("runs", ran=True, top="top = heads.absent")
    paths = ["/staff/", f"/staff/student/{alias(ana.student)}", "/staff/homework/plain"]
    marker, instructor = site.staff("Mo Marker", Role.MARKER), site.instructor()
    for path in paths:
        assert re.findall(r"<button[^>]*>([^<]*)", marker.get(path).text.partition("<main")[2]) == []
        assert "<button" in instructor.get(path).text.partition("<main")[2]


def test_an_instructors_mend_is_graded_while_the_site_runs(site):
    ana = site.student()
    ana.hand_in("runs", ran=True, top="top = heads.absent")
    known = record(site, ana)
    [problem] = known.result_of(known.attempts[0]).result.problems
    address = f"/staff/mend/{alias(ana.student)}/runs/{problem.cell}/{problem.line}"
    mend = {"about": known.attempts[0].key, "text": "top = 9"}
    assert site.instructor().post(address, json=mend).status_code == 200
    until(lambda: record(site, ana).result_of(known.attempts[0]))
    assert record(site, ana).result_of(known.attempts[0]).result.score == 6


def test_the_site_and_a_download_fill_one_gradebook(site, tmp_path):
    ana = site.student()
    write_file(tmp_path / f"{ana.invitation.name}.ipynb", notebook(site.course, "runs", top="top = 3"))
    with site.book() as book:
        admit(book, [tmp_path], Told(["plain"]))
    assert ana.hand_in("runs")["notebooks"][0]["counts"]
    known = record(site, ana)
    assert len(known.keys) == len(known.attempts) == 2 and not standing_of(known).holds
    assert "Replaced by later work" in ana.get("/homework/plain").text


def test_a_zips_stray_files_make_no_attempts_and_a_crowd_of_notebooks_is_refused(site):
    ana = site.student()
    work = notebook(site.course, "runs")
    assert "over 60" in ana.send(zip_files({f"{n}.ipynb": work for n in range(61)}), "all.zip").json["error"]
    strays = {f"photos/{number}.png": b"x" for number in range(200)}
    assert ana.send(zip_files({"work.ipynb": work} | strays), "all.zip").status_code == 202
    assert len(record(site, ana).attempts) == 1


def test_a_hand_in_that_cannot_be_stored_gets_no_receipt_and_names_no_path(site):
    ana = site.student()
    write_file(
        site.folder / "hand-ins" / record(site, ana).student.folder, b"A file where its folder should be"
    )
    reply = ana.send(notebook(site.course, "runs"))
    assert reply.status_code == 503 and "nothing was saved" in reply.json["error"]
    assert "hand-ins" not in reply.text and not record(site, ana).attempts


def test_partners_share_their_attempts_and_their_tries(site):
    ana, ben = site.student(), site.student()
    with site.book() as book:
        decide.set_groups(book, ["hints"], {ana.student: "pair", ben.student: "pair"})
    scores = [
        who.hand_in("hints", top=f"top = {value}")["score"] for who, value in ((ana, 3), (ben, 9), (ben, 4))
    ]
    assert scores == [0, 4, None]
    assert "by your partner" in ben.get("/homework/helped").text


def test_size_and_rate_are_limited_for_each_key(site):
    ana, ben = site.student(), site.student()
    assert ana.send(b" " * (33 * MB)).status_code == 413
    statuses = [ana.post("/api/hand-ins").status_code for _ in range(21)]
    assert statuses == [400] * 19 + [429] * 2
    assert ben.post("/api/hand-ins").status_code == 400
    stranger = site.app.test_client()
    stranger.environ_base["REMOTE_ADDR"] = "127.0.0.9"
    guesses = [
        stranger.get("/homework", headers={"Authorization": "Bearer é"}).status_code for _ in range(31)
    ]
    assert guesses == [401] * 30 + [429]
    assert stranger.get("/homework", headers=ben.bearer).status_code == 200


def test_an_export_gives_no_zero_to_one_whom_its_roster_knows_by_another_name(site, tmp_path):
    ana, ben = site.student(), site.student()
    for each in (ana, ben):
        each.hand_in("hints")
    roster = tmp_path / "other.csv"
    roster.write_text(f"Name,Email\n{ana.invitation.name},{ana.invitation.email}\nB. Other,b@example.org\n")
    export(site.folder, site.course, roster=roster, assignment=["helped"], auto_only=True)
    refused = site.instructor().post("/staff/export/helped")
    assert refused.status_code == 400 and "“Leave written answers out”" in refused.text
    filled = rows(site.folder / "export/helped/roster-grades.csv")
    assert [list(row.values())[-1] for row in filled] == ["6", ""]
