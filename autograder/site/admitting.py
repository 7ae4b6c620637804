"""Before each request: who is asking, and whether they may."""

from contextlib import ExitStack

from flask import Flask, abort, g, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect

from autograder.errors import GraderError, UserError
from autograder.files import digest
from autograder.gradebook import open_gradebook
from autograder.gradebook.keys import SESSION_LASTS, Holder, Role, holder_of_key, holder_of_session
from autograder.gradebook.places import Marker
from autograder.review.local import WRITE_GRADES
from autograder.site.access import may_use
from autograder.site.context import note_arrival, site
from autograder.site.limits import limit_rates, limit_size

NEED_NO_GRADEBOOK = (None, "static", "review.static")
NOT_SIGNED_IN = "You are not signed in. Open the link that your instructor sent you."
WRONG_KEY = "That key is not in use. Check that you have all of it, or ask your instructor for a new link."


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def guard(app: Flask, secret: str) -> None:
    app.secret_key = secret
    app.session_interface = _Sessions()
    app.config.update(
        # Browsers do not keep cookies apart by port, and one machine may serve two courses.
        SESSION_COOKIE_NAME=f"dimred-{digest(secret)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LASTS,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page may lie open all evening.
        WTF_CSRF_SSL_STRICT=False,  # It wants a referrer, which our pages do not send.
    )
    csrf = CSRFProtect(app)
    app.before_request(note_arrival)
    app.before_request(limit_size)
    app.before_request(_identify)
    limit_rates(app)

    @app.before_request
    def admit() -> None:
        if request.endpoint is None:
            return
        if not may_use(g.holder, request.endpoint):
            _refuse()
        if _bearer_key() is None:  # Another site can make a browser send a cookie, but not that header.
            csrf.protect()
        if g.holder and not g.holder.is_student:
            _prepare_for_staff(g.holder)

    @app.teardown_request
    def close(_: BaseException | None) -> None:
        g.pop("open", ExitStack()).close()


def offered_key() -> str:
    """From the form to sign in, into which the whole link may be pasted."""
    return request.form.get("key", "").rpartition("#")[2].strip()


def _bearer_key() -> str | None:
    authorization = request.authorization
    return authorization.token or "" if authorization and authorization.type == "bearer" else None


def _identify() -> None:
    g.holder = None
    if request.endpoint in NEED_NO_GRADEBOOK:
        return
    g.open = ExitStack()
    _open_gradebook(reread=False)
    key = _bearer_key()
    if key is not None:
        g.holder = holder_of_key(g.book, key)
    elif "token" in session:
        g.holder = holder_of_session(g.book, session["token"])
    if request.endpoint == "entrance.sign_in":
        key = offered_key()
    if key is not None and not holder_of_key(g.book, key):
        g.wrong_key = True


def _open_gradebook(reread: bool) -> None:
    try:
        g.book = g.open.enter_context(open_gradebook(site().folder, site().course_now(reread)))
    except UserError as error:  # Its words are for whoever runs the server.
        raise GraderError(str(error)) from error


def _prepare_for_staff(holder: Holder) -> None:
    g.marker = Marker(f"site {holder.name}", holder.name, decides=holder.role is Role.INSTRUCTOR)
    if request.endpoint in WRITE_GRADES or request.blueprint == "staff":
        _open_gradebook(reread=True)  # Grades must follow today's rubrics too.


def _refuse() -> None:
    if not g.holder:
        abort(401, WRONG_KEY if "wrong_key" in g else NOT_SIGNED_IN)
    if g.holder.role is Role.MARKER and may_use(
        Holder(g.holder.name, Role.INSTRUCTOR), str(request.endpoint)
    ):
        abort(403, "Only an instructor can do that.")
    abort(403, f"That is not open to {g.holder.role}s.")
