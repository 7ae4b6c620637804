"""`dimred serve`: the queue and the site, in one process."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from autograder import batch
from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook import open_gradebook
from autograder.gradebook.database import FILE_NAME
from autograder.records import Options
from autograder.review.context import memory_of
from autograder.site.application import create_app
from autograder.site.context import Site
from autograder.site.homeworks import homeworks_of
from autograder.site.limits import LARGEST_REQUEST

LOOPBACK = "127.0.0.1"
WORKERS_NICENESS = 15
"""In a rush, a receipt matters more than a result. Limits count no wait for a core, so no grade changes."""


def serve(
    folder: Path,
    course: Course,
    options: Options | None = None,
    host: str = LOOPBACK,
    port: int = 8000,
    handouts: Path | None = None,
    proxy: str = LOOPBACK,
    announce: Callable[[str], None] = print,
) -> None:
    """Serve until interrupted, then bring the folder's views up to date. `announce` is told the address."""
    if not (folder / FILE_NAME).is_file():
        raise UserError(f"{folder} has no gradebook: begin with `dimred invite {folder} --roster FILE`.")
    with open_gradebook(folder, course):
        pass  # A wrong folder is refused before anything starts.
    options = replace(options or Options(), niceness=WORKERS_NICENESS)
    with batch.open_queue(folder, course, options) as queue:
        app = create_app(folder, course, queue, handouts)
        site: Site = app.extensions["site"]
        _warn(site, host)
        server = listen(app, host, port, proxy)
        publisher = memory_of(app).publisher
        with publisher.in_every_pause(folder, course.root):
            announce(address_of(server))
            server.run()  # It ends quietly at an interrupt.
        server.close()
    with open_gradebook(folder, site.course_now(reread=True)) as book:
        publisher.now(book)


def _warn(site: Site, host: str) -> None:
    log = logging.getLogger(__name__)
    if host not in (LOOPBACK, "localhost", "::1"):
        log.warning("This is plain HTTP, so keys can be read on the way. Put a proxy with TLS in front.")
    if not any(map(site.handouts.of, homeworks_of(site.course).values())):
        log.warning("There are no handouts in %s yet: `dimred release` writes them.", site.handouts.folder)


def listen(app: Flask, host: str, port: int, proxy: str = LOOPBACK) -> BaseWSGIServer | MultiSocketServer:
    """Waitress reads each request whole before it takes a thread, so a slow upload holds up nobody."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # In a rush it would warn of every request.
    try:
        return create_server(
            app,
            host=host,
            port=port,
            threads=8,
            connection_limit=500,
            asyncore_use_poll=True,
            channel_timeout=60,
            max_request_body_size=LARGEST_REQUEST,
            trusted_proxy=proxy,
            trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"},
            ident="dimred",
        )
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot listen on {host}, port {port}: {error}. Change --host or --port.") from None


def address_of(server: BaseWSGIServer | MultiSocketServer) -> str:
    if isinstance(server, MultiSocketServer):
        return _address(*server.effective_listen[0])
    return _address(*server.getsockname()[:2])


def _address(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
