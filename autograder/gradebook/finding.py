"""Finding a student as people name them: by key, full name or id. Of two, neither is chosen."""

from collections import defaultdict

from autograder.errors import UserError
from autograder.gradebook.database import Gradebook
from autograder.gradebook.students import ClassList, Student, origins
from autograder.platforms.matching import exact_id, name_forms
from autograder.platforms.roster import Person


class Directory:
    def __init__(self, book: Gradebook) -> None:
        self.class_list = ClassList(book)
        self._people: dict[str, set[str]] = defaultdict(set)
        for key, origin in origins(book).items():
            student = self.class_list.students[key]
            for form in _forms(key, student.name, origin.name, *origin.ids.values()):
                self._people[form].add(student.person)

    def called(self, words: str) -> list[Student]:
        """Everybody whom the words could stand for."""
        if words in self.class_list.students:
            return [self.class_list.students[words]]
        people = set()
        for form in _forms(words):
            people |= self._people.get(form, set())
        return [self._leading_key(person) for person in sorted(people)]

    def find(self, words: str) -> Student:
        meant = self.called(words)
        if len(meant) > 1:
            raise UserError(f"{words} could be {_either(meant)}: give one of these keys.")
        return meant[0] if meant else self.class_list.student(words)

    def find_row(self, row: Person) -> Student:
        """The one student whom all that is known of a table's row fits."""
        fitting = []
        for words in filter(None, (row.name, *row.ids.values())):
            if meant := self.called(words):
                fitting.append({student.person for student in meant})
        if not fitting:
            raise UserError("this is nobody who has handed in, or who is on a roster given with --roster")
        people = set.intersection(*fitting)
        if len(people) == 1:
            return self._leading_key(*people)
        candidates = [self._leading_key(person) for person in sorted(people or set.union(*fitting))]
        raise UserError(f"this could be {_either(candidates)}")

    def _leading_key(self, person: str) -> Student:
        return self.class_list.keys_of(self.class_list.students[person])[0]


def find_student(book: Gradebook, words: str) -> Student:
    return Directory(book).find(words)


def _forms(*names: str | None) -> set[str]:
    return name_forms(*(exact_id(name) for name in names if name))


def _either(students: list[Student]) -> str:
    return " or ".join(student.label for student in students)
