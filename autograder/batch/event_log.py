"""What `watch` says: one line of JSON for each event."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from autograder.gradebook.choices import OpenHold
from autograder.records import GRADED
from autograder.report.overview import Key, Overview

Event = dict[str, object]


class EventLog:
    def __init__(self, out: Path) -> None:
        self._path = out / "log.jsonl"
        self._unwritten = b""

    def add(self, event: Event) -> str:
        """What a full disk has no room for is written with a later line, so that none is lost or cut."""
        line = json.dumps({"time": datetime.now(UTC).isoformat(timespec="seconds"), **event})
        self._unwritten += f"{line}\n".encode()
        with suppress(OSError), self._path.open("ab", buffering=0) as file:
            self._unwritten = self._unwritten[file.write(self._unwritten) :]
        return line


def results(overview: Overview, news: list[Key]) -> Iterator[Event]:
    for student, slug in news:
        status, detail = overview.unscored.get((student, slug), (GRADED, ""))
        result = {"status": status, "auto_score": overview.scores[student, slug], "detail": detail}
        yield {"event": "result", "student": student, "exercise": slug or "", **result}


def held(each: OpenHold) -> Event:
    attempt = each.hold.attempt
    about = {"student": attempt.student, "exercise": attempt.exercise or "", "file": attempt.file}
    return {"event": "held", **about, "causes": each.hold.causes}


def batch(overview: Overview, ran: int) -> Event:
    counts = {"unscored": len(overview.unscored), "held": len(overview.holds), "faults": overview.faults}
    return {"event": "batch", "ran": ran, **counts}


def error(trouble: Exception) -> Event:
    return {"event": "error", "message": str(trouble)}
