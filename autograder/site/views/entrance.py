"""Signing in and out."""

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from autograder.gradebook.keys import close_session, holder_of_key, open_session
from autograder.review.context import book
from autograder.site.admitting import WRONG_KEY, offered_key

pages = Blueprint("entrance", __name__)


@pages.get("/")
def front() -> ResponseReturnValue:
    if not g.holder:
        return render_template("site/sign_in.html")
    return redirect(url_for("students.home" if g.holder.is_student else "review.home"))


@pages.get("/sign-in")
def sign_in_page() -> str:
    """Its script takes the key out of the address, and posts it."""
    return render_template("site/sign_in.html")


@pages.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    key = offered_key()
    holder = holder_of_key(book(), key)
    if not holder:
        abort(401, WRONG_KEY)
    # Or a link to another's key could have a student hand their work in to that other.
    if g.holder not in (None, holder) and "switch" not in request.form:
        return render_template("site/switch.html", key=key, other=holder)
    _close_session()
    if g.holder != holder:  # Otherwise their open pages keep a CSRF token that works.
        session.clear()
    session.permanent = True
    session["token"] = open_session(book(), key)
    return redirect(url_for(".front"), 303)


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    _close_session()
    session.clear()
    return redirect(url_for(".front"), 303)


def _close_session() -> None:
    if "token" in session:
        close_session(book(), session["token"])
