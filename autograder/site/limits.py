"""Limits on size and rate. They count by key, so that one student cannot shut out a shared address."""

import math
from collections.abc import Callable

from flask import Flask, g, request
from flask_limiter import ApplicationLimit, Limiter

from autograder.files import MB

UPLOAD_MB = 32
LARGEST_REQUEST = UPLOAD_MB * MB + 2**16
"""With room for the form around the file."""
TAKE_A_FILE = ("hand_ins.by_form", "hand_ins.by_api", "staff.export")
HAND_INS = "20 per minute; 300 per day"
MEGABYTES = "500 per day"
STUDENTS_PAGES = "300 per minute"
WRONG_KEYS = "30 per minute"
ALL_REQUESTS = "3000 per minute"


def limit_size() -> None:
    request.max_content_length = LARGEST_REQUEST if request.endpoint in TAKE_A_FILE else MB


def limit_rates(app: Flask) -> None:
    """Call it once the hook that finds out who is asking is in place."""

    def limit(
        rate: str, scope: str, applies: Callable[[], bool], cost: Callable[[], int]
    ) -> ApplicationLimit:
        return ApplicationLimit(rate, scope=scope, exempt_when=lambda: not applies(), cost=cost)

    def once() -> int:
        return 1

    limits = [
        limit(WRONG_KEYS, "wrong keys", lambda: "wrong_key" in g, once),
        limit(HAND_INS, "hand-ins", _is_hand_in, once),
        limit(MEGABYTES, "megabytes", _is_hand_in, _megabytes),
        limit(STUDENTS_PAGES, "pages", lambda: request.blueprint == "students" and bool(g.holder), once),
        limit(ALL_REQUESTS, "requests", lambda: True, once),
    ]
    limiter = Limiter(_who, application_limits=list(limits), storage_uri="memory://", headers_enabled=True)
    limiter.init_app(app)
    app.extensions["site limiter"] = limiter  # The library itself keeps only weak references.


def _who() -> str:
    return f"{g.holder.role} {g.holder.name}" if g.holder else f"address {request.remote_addr}"


def _is_hand_in() -> bool:
    return request.blueprint == "hand_ins" and request.method == "POST" and bool(g.holder)


def _megabytes() -> int:
    return math.ceil(min(request.content_length or 1, LARGEST_REQUEST) / MB)
