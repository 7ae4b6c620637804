"""The headers that keep a page from running, loading or keeping anything that is not ours."""

from typing import Literal

from flask import Response, request

POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action '{forms}'; frame-ancestors 'none'"
)


def protect(response: Response, forms: Literal["none", "self"]) -> Response:
    """`forms` says where a form may be sent."""
    response.headers["Content-Security-Policy"] = POLICY.format(forms=forms)
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint not in ("static", "review.static"):
        response.headers["Cache-Control"] = "no-store"
    return response
