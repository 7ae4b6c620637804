"""Forms take every reasonable container, and answer anything else with `Wrong`."""

import contextlib
from collections import OrderedDict, deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from matplotlib.figure import Figure

from autograder import expect
from autograder.expect import Wrong, form, hidden, public
from autograder.expect.answers import Answers
from autograder.expect.calls import Handle
from autograder.expect.kernel import Namespace
from autograder.expect.outcomes import Blocked, NotAttempted
from autograder.expect.plain import FIGURE, FUNCTION, SERIES, TABLE, Special, plain

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
ROWS = [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=3)
scalars |= st.sampled_from(["", "a", "1", "nan", 10**400, np.float16(2), np.bool_(True)])
numeric = arrays(
    st.sampled_from(["?", "u1", "i8", "f2", "f8"]), array_shapes(min_dims=0, min_side=0, max_side=3)
)
kinds = st.sampled_from(["set", "blank", "function", FIGURE.kind, SERIES.kind, TABLE.kind])
anything = st.recursive(
    scalars | numeric,
    lambda parts: (
        st.lists(parts, max_size=3)
        | st.lists(parts, max_size=3).map(tuple)
        | st.dictionaries(scalars | st.tuples(scalars, scalars), parts, max_size=3)
        | st.builds(Special, kinds, parts | st.tuples(parts, parts) | st.tuples(parts, parts, parts, parts))
    ),
    max_leaves=8,
)


def returning(value):
    return Handle("f", FUNCTION, lambda use: value)


FORMS = [
    *(form.number, form.integer, form.fraction, form.sequence, form.mapping, form.figure),
    *(form.table, form.series, form.model),
    lambda value: form.table(value, ["a"], [1]),
    lambda value: form.series(value, ["a", 1]),
    lambda value: form.array(value, [None]),
    lambda value: form.array(value, [2, None]),
    lambda value: form.choice(value, ["a", 1, (1, 0.5), True]),
    lambda value: form.choices(value, ["a", 1]),
    lambda value: form.ranking(value, ["a", 1]),
    lambda value: form.mapping(value, ["a", (1, 0.5)]),
    lambda value: form.embeddings({"a": value}, ["a"], 2),
    lambda value: form.sweep_figure(value, [1], "k"),
    lambda value: form.function(value, form.number, ()),
    lambda value: form.function(returning([value]), form.number, ()),
    lambda value: form.array_function(returning((value, value)), lambda: [(), (2,)], ()),
]


@seeded
@given(anything)
def test_any_plain_data_is_taken_or_called_wrong(value):
    for shape in FORMS:
        with contextlib.suppress(Wrong):
            shape(value)


def places(data, path=()):
    parts = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


def replaced(data, path, value):
    if not path:
        return value
    changed = data.copy()
    changed[path[0]] = replaced(data[path[0]], path[1:], value)
    return changed


def busy_figure():
    figure = Figure()
    ax = figure.subplots()
    ax.scatter(*np.transpose(ROWS), c=[0, 1, 1])
    ax.bar(["1", "2", "3"], [1, 2, 3])
    return plain(figure).data


BUSY = busy_figure()
ONE = expect.Name("one", "a", 1)
TWO = expect.Name("two", "b", units=expect.FRACTION)


@settings(seeded, max_examples=500)
@given(st.sampled_from(list(places(BUSY))), anything)
def test_a_figure_with_any_part_replaced_is_judged_or_called_wrong(path, value):
    judgements = [
        lambda figure: expect.scatter(figure, np.array(ROWS), [0, 1, 1]),
        lambda figure: expect.sweep(figure, {1: np.array(ROWS)}, [0, 1, 1], "k"),
        lambda figure: expect.bars(figure, {"1": 1.0}),
        lambda figure: expect.curve(figure.without("a", "b"), [1, 2, 3], [1, 2, 3], "it"),
        lambda figure: expect.has_curve(figure, round),
        lambda figure: expect.curves(figure, [1, 2, 3], {ONE: [1, 2, 3], TWO: [2, 4, 6]}, ONE, TWO),
        lambda figure: expect.maps(figure, {ONE: np.array(ROWS), TWO: np.array(ROWS)}, [0, 1, 1]),
        lambda figure: expect.named_bars(figure, {ONE: 1.0, TWO: 2.0}, ONE, TWO),
        lambda figure: form.curves(figure, [ONE, TWO], ONE, TWO),
    ]
    for judge in judgements:
        with contextlib.suppress(Wrong), np.errstate(all="ignore"):
            judge(form.figure(Special(FIGURE.kind, replaced(BUSY, path, value)), labelled=False))


def test_one_long_word_among_many_is_refused_before_it_fills_the_memory():
    with pytest.raises(Wrong, match="should be a number") as refusal:
        form.array(["x" * 10**7] + [""] * 10**5, [None])
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    "value",
    [
        2,
        np.int8(2),
        np.float32(2),
        np.longdouble(2),
        [2],
        np.array([[2.0]]),
        pd.Series([2]),
        Decimal(2),
        Fraction(2),
        2 + 1e-12j,
    ],
    ids=repr,
)
def test_ways_to_hold_a_number(value):
    assert form.number(plain(value)) == form.integer(plain(value)) == 2


@pytest.mark.parametrize(
    "value",
    ["2", True, None, [], [2, 2], np.nan, np.inf, 2j, {2}, len, np.ma.array([2], mask=True), 10**400],
    ids=type,
)
def test_what_is_no_number(value):
    with pytest.raises(Wrong):
        form.number(plain(value))


@pytest.mark.parametrize(
    "hold",
    [
        *(list, deque, pd.DataFrame, scipy.sparse.csr_matrix, np.asfortranarray),
        lambda rows: np.array(rows, ">f4"),
        lambda rows: np.array(rows, object),
        lambda rows: pd.DataFrame(rows).convert_dtypes(),
        lambda rows: tuple(map(pd.Series, rows)),
    ],
)
def test_ways_to_hold_an_array(hold):
    assert form.array(plain(hold(ROWS)), [3, 2]).tolist() == ROWS


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: form.array(np.transpose(ROWS), [3, 2]), "look swapped"),
        (lambda: form.array([[1, 2], [3]], [2, 2]), "unequal length"),
        (lambda: form.fraction(96.5), "not a percentage"),
        (lambda: form.mapping({"lda": 1}, ["lda", "pca"]), "no entry for 'pca'"),
        (lambda: form.ranking(["a", "a"], "ab"), "each option once"),
        (lambda: form.function(returning(None), form.number, ()), "not `print`"),
        (lambda: form.array_function(returning(np.ones(2)), lambda: [(), ()], ()), "2 things"),
        (lambda: form.array_function(returning((1.0, np.eye(2))), lambda: [(2, 2), ()], ()), "wrong order"),
        (lambda: form.number("0.408"), "is text.*`round`"),
    ],
)
def test_slips_of_form_are_named(slip, words):
    with pytest.raises(Wrong, match=words):
        slip()


def test_keys_and_choices_in_any_spelling():
    keyed = OrderedDict({(np.int64(5), np.float32(0.1)): 1, " PCA": 2, "30": 3, "spare": 4})
    assert form.mapping(plain(keyed), [(5, 0.1), "pca", 30]) == {(5, 0.1): 1, "pca": 2, 30: 3}
    assert form.mapping(plain(pd.Series({"A": 1.5})), ["a"]) == {"a": 1.5}
    assert form.ranking(plain(pd.Index(["B", "a"])), "ab") == ["b", "a"]
    assert form.choices(plain({"B", "a"}), "abc") == {"a", "b"}
    assert form.choice(plain(pd.Series(["B"])), "ab") == "b"


@public("one")
def width(width):
    width = form.number(width)
    with form.still_usable(width):
        expect.that(width < 10, "It is too wide.", "Narrow it.")
    return width


@hidden("two", points=1)
def uses_width(width):
    expect.number(width, 20)


def test_a_usable_answer_is_reported_and_blocks_nothing():
    answers = Answers([width, uses_width], Namespace({"width": 20}, ()))
    answers.run(uses_width)
    with pytest.raises(Wrong, match="too wide"):
        answers.run(width)


def endless():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("names", "failure", "words"),
    [
        ({"width": ...}, NotAttempted, "filled in"),
        ({"Widht": 1, "widths": 1}, NotAttempted, "`widths`"),
        ({"width": "a"}, Wrong, "one number"),
        ({"width": endless()}, Wrong, "cannot be read"),
    ],
)
def test_other_failures_block_what_depends_on_them(names, failure, words):
    answers = Answers([width, uses_width], Namespace(names, ()))
    with pytest.raises(failure, match=words):
        answers.run(width)
    with pytest.raises(Blocked):
        answers.run(uses_width)
