"""Reading a time as platforms and people write it. What could be two times is neither."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.errors import UserError

LONGEST = 100
CLOCK = re.compile(r"\d:\d\d")
YEAR = re.compile(r"\d{4}")
YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[/.-] ?(\d\d?)[/.-] ?(\d{4})")
WEEKDAY_IN_BRACKETS = re.compile(r"[(（][^\d)）]*[)）]")


def read_time(text: str) -> datetime | None:
    """A day with its year and a time of day, in any language. It has a zone only if the text does."""
    text = text.strip()
    if len(text) > LONGEST or not CLOCK.search(text) or not YEAR.search(text):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if numbers := YEAR_LAST.search(text):
        month, day = sorted(map(int, numbers.group(1, 2)))
        if day <= 12 and day != month:  # 03/04 is two different days.
            return None
        text = text.replace(numbers[0], f"{numbers[3]}-{month:02}-{day:02}")
    return _parse(WEEKDAY_IN_BRACKETS.sub(" ", text))


def typed_time(text: str) -> datetime:
    time = read_time(text)
    if not time:
        raise UserError(f"{text!r} is not clearly one day and a time of day: write it like 2027-03-12 23:59.")
    return time


def _parse(text: str) -> datetime | None:
    import dateparser

    if re.match(r"\d{4}\D+\d", text):
        return dateparser.parse(text, settings={"STRICT_PARSING": True, "DATE_ORDER": "YMD"})
    return dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
