"""Whose notebook runs next."""

from autograder.batch.turns import Turns


def turns_with(*notebooks):
    """Each is named for its student by its first letter. `-` is nobody."""
    turns = Turns()
    for name in notebooks:
        turns.add(("sums", name), None if name[0] == "-" else name[0])
    return turns


def one_at_a_time(turns):
    order = []
    while run := turns.start_next():
        order.append(run[1])
        turns.finish(run)
    return order


def test_students_take_turns_before_any_regrade_and_each_is_told_their_true_place():
    notebooks = ["-1", "a1", "a2", "a3", "b1", "-2", "c1", "b2"]
    turns = turns_with(*notebooks)
    by_place = sorted(notebooks, key=lambda name: turns.place([("sums", name)]))
    assert by_place == one_at_a_time(turns) == ["a1", "b1", "c1", "a2", "b2", "a3", "-1", "-2"]


def test_one_student_never_has_two_workers():
    turns = turns_with("a1", "a2")
    assert [turns.start_next(), turns.start_next()] == [("sums", "a1"), None]
    turns.add(("sums", "b1"), "b")
    assert turns.place([("sums", "b1")]) == 1
    turns.finish(("sums", "a1"))
    assert one_at_a_time(turns) == ["b1", "a2"]


def test_a_notebook_that_is_waiting_already_runs_once_at_the_earliest_turn():
    turns = turns_with("a1", "a2", "a3", "-1", "-2")
    turns.add(("sums", "a3"), "b")
    turns.add(("sums", "-2"), "c")
    turns.add(("sums", "a2"), None)
    assert one_at_a_time(turns) == ["a1", "a3", "-2", "a2", "-1"]
    assert len(turns) == 0
