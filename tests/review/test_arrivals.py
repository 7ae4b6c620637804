"""The marking order while hand-ins keep coming."""

from autograder.gradebook import open_gradebook
from autograder.review import queue as marking
from tests.gradebook import classroom
from tests.gradebook.classroom import hand_in, make_course, make_result


def test_only_those_who_hand_in_are_read_again_and_ordering_them_can_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "QUICK_TO_ORDER", 1)
    answers = {
        "ana": "It is full.",
        "ben": "Pressure falls.",
        "cy": "No idea at all!",
        "dee": "Pressure falls.",
    }
    read = []
    load_record = marking.load_record

    def loading(book, class_list, student):
        read.append(student.key)
        return load_record(book, class_list, student)

    with open_gradebook(tmp_path / "out", make_course(tmp_path), create=True) as book:
        for student, answer in answers.items():
            hand_in(book, student, make_result(answer=answer))
        queues = marking.Queues()
        before = queues.of(book, "tank", "why").order
        monkeypatch.setattr(marking, "load_record", loading)
        monkeypatch.setattr(classroom, "save_student", lambda *_: None)  # They are known already.
        hand_in(book, "cy", make_result(answer="Pressure falls."))
        after = queues.of(book, "tank", "why")
        assert (read, after.order, after.texts["cy"]) == (["cy"], before, "Pressure falls.")
        monkeypatch.setattr(marking, "REORDER_SECONDS", 0)
        assert queues.of(book, "tank", "why").order == marking.in_order_of_likeness(after.texts)
