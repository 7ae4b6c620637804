"""Who on the latest roster handed in nothing, and whether that is certain."""

from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.gradebook.database import Gradebook
from autograder.gradebook.enrolment import match_to_latest_roster
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.record import StudentRecord, load_record
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.platforms import platform_named
from autograder.platforms.matching import Match


@dataclass
class Absence:
    absent: list[Student] = field(default_factory=list)
    unmatched: dict[Student, str] = field(default_factory=dict)
    """Those whose work is nobody's on the roster, and why."""
    matched: int = 0
    """How many handed in under a key that this very roster knows."""
    doubt: str | None = None
    """Why anybody who is absent may have handed in work after all."""
    namesakes: set[str] = field(default_factory=set)
    """The people whom some unmatched work could be by."""

    def doubt_on(self, person: str) -> str | None:
        if person in self.namesakes:
            return "a submission could be theirs or a namesake's"
        return self.doubt


def find_absent(book: Gradebook, slugs: Collection[str]) -> Absence:
    class_list = ClassList(book)
    matches, keys = match_to_latest_roster(book)
    # The site's work comes under the roster's own keys, which need no matching while they are on it.
    for listing in class_list.students.values():
        if listing.listed == 0:
            matches[listing.key] = Match()
    matches |= {key: Match((person,)) for person, key in keys.items()}
    absence = Absence()
    present = set()
    for student in class_list.people():
        record = load_record(book, class_list, student)
        if not has_work(standing_of(record), slugs):
            continue
        present.add(student.person)
        senders = {attempt.student for attempt in record.attempts if attempt.came_for(slugs)}
        own = [matches[key] for key in record.keys if key in senders and key in matches]
        is_team = class_list.is_team(student)
        absence.matched += is_team or any(match.person for match in own)
        if class_list.is_on_roster(student):
            absence.doubt = _may_be_group(record, class_list, slugs) or absence.doubt
        elif own and not is_team:
            absence.unmatched[student] = str(own[0].trouble)
            absence.namesakes.update(keys[person] for person in own[0].people)
            if not own[0].people and not own[0].by_platform_id:
                absence.doubt = f"{student.label} matches nobody, and may be theirs"
    absence.absent = [listing for listing in class_list.on_roster if listing.key not in present]
    return absence


def has_work(standing: Standing, slugs: Collection[str]) -> bool:
    """Whether there is a file or a score for any of these, even one that is held or came too late."""
    if standing.holds_on(slugs):
        return True
    if any(standing.exercises[slug].counting or standing.has_score_without_file(slug) for slug in slugs):
        return True
    return any(each.exercise in slugs and why is PassedOver.CLOSED for each, why in standing.passed_over())


def _may_be_group(record: StudentRecord, class_list: ClassList, slugs: Collection[str]) -> str | None:
    name = record.student.name
    if not class_list.groups_of(record.student).keys().isdisjoint(slugs):
        return None
    for attempt in record.attempts:
        origin = attempt.origin
        if attempt.came_for(slugs) and platform_named(origin.platform).may_be_group(origin, name):
            return f"{origin.name}, under the id of {name}, may be a group: see `dimred groups`"
    return None
