"""Grading a drop folder unattended."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from autograder.batch.grading import Summary, grade
from autograder.course import load_course
from autograder.errors import GraderError, UserError
from autograder.machine import require_processes
from autograder.records import GRADED, Options

Event = dict[str, object]
RETRY_LOOKS = 30


def watch(
    drop: Path, out: Path, course_root: Path, options: Options, every: float, assignment: Sequence[str] = ()
) -> Iterator[str]:
    """Grade whatever has stopped changing, for ever. Yields each line that it adds to `log.jsonl`."""
    if not drop.is_dir():
        raise UserError(f"There is no folder named {drop}.")
    load_course(course_root).select(assignment)
    if not options.scheduler:
        require_processes()
    before, graded, retry_at = _look(drop, out), None, None
    yield _log(out, {"event": "started", "drop": str(drop)})
    try:
        while True:
            time.sleep(every)
            now = _look(drop, out)
            settled = {path: state for path, state in now.items() if before.get(path) == state}
            before = now
            if settled == graded and (retry_at is None or time.monotonic() < retry_at):
                continue
            graded = settled
            try:
                growing = now.keys() - settled.keys()
                course = load_course(course_root)
                summary = grade([drop], out, course, options, skip=growing, assignment=assignment)
                events, failed = list(_events(summary)), bool(summary.overview.faults)
            except (UserError, GraderError, OSError) as error:
                events, failed = [{"event": "error", "message": str(error)}], True
            retry_at = time.monotonic() + RETRY_LOOKS * every if failed else None
            yield from [_log(out, event) for event in events]
    except KeyboardInterrupt:
        yield _log(out, {"event": "stopped"})


def _look(drop: Path, out: Path) -> dict[Path, tuple[int, int]]:
    """Times here only show whether a file is still being written. They never decide lateness."""
    states, ours = {}, out.resolve()
    inside = ours.is_relative_to(drop.resolve())
    for path in drop.resolve().rglob("*"):
        with suppress(OSError):  # Uploads get renamed while we look.
            if path.is_file() and not (inside and path.is_relative_to(ours)):
                status = path.stat()
                states[path] = status.st_size, status.st_ctime_ns
    return states


def _events(summary: Summary) -> Iterator[Event]:
    overview = summary.overview
    for student, slug in summary.news:
        status, detail = overview.unscored.get((student, slug), (GRADED, ""))
        result = {"status": status, "auto_score": overview.scores[student, slug], "detail": detail}
        yield {"event": "result", "student": student, "exercise": slug or "", **result}
    for each in overview.holds:
        attempt = each.hold.attempt
        if attempt.id > summary.known_before:
            about = {"student": attempt.student, "exercise": attempt.exercise or "", "file": attempt.file}
            yield {"event": "held", **about, "causes": each.hold.causes}
    yield {
        "event": "batch",
        "ran": summary.ran,
        "unscored": len(overview.unscored),
        "held": len(overview.holds),
        "faults": overview.faults,
    }


def _log(out: Path, event: Event) -> str:
    line = json.dumps({"time": datetime.now(UTC).isoformat(timespec="seconds"), **event})
    out.mkdir(parents=True, exist_ok=True)
    with (out / "log.jsonl").open("a", encoding="utf-8") as log:
        log.write(f"{line}\n")
    return line
