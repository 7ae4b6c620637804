"""Tables are compared by their labels, and cross to a student's function whole."""

import numpy as np
import pandas as pd
import pytest

from autograder import expect, wire
from autograder.expect import Wrong, form
from autograder.expect.tables import packed, unpacked
from tests.expect.support import answer

RIGHT = pd.DataFrame(
    {"flow": [5.0, 6.5, np.nan], "trays": [12, 30, 8], "phase": ["gas", "liquid", "gas"]},
    index=["feed", "reflux", "purge"],
)


def judge(table):
    expect.table(form.table(answer(table), RIGHT.index, RIGHT.columns), RIGHT)


@pytest.mark.parametrize(
    "table",
    [
        RIGHT.iloc[::-1, ::-1],
        RIGHT.rename(index=str.upper, columns=lambda label: f" {label.title()}"),
        RIGHT.reset_index(names="stream"),
        RIGHT.convert_dtypes().fillna({"flow": np.nan}),
        RIGHT.astype({"trays": float, "phase": "category"}),
        RIGHT.T.T,
    ],
    ids=["reordered", "letter case", "labels in a column", "nullable types", "other types", "objects"],
)
def test_a_right_table_in_any_order_and_type(table):
    judge(table)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (RIGHT.set_axis(RIGHT.index[::-1]), "right labels"),
        (RIGHT.assign(trays=[12, 30, 9]), "right labels"),
        (RIGHT.assign(phase="gas"), "right labels"),
        (RIGHT.fillna(0), "right labels"),
        (RIGHT.reset_index(drop=True), "no row labelled 'feed'"),
        (RIGHT.rename(columns={"flow": "rate"}), "no column labelled 'flow'"),
        (RIGHT.assign(more=1), "4 columns"),
        (pd.concat([RIGHT, RIGHT]), "6 rows"),
        (RIGHT.T, "swapped"),
        (RIGHT.to_numpy(), "should be a pandas DataFrame"),
    ],
)
def test_a_wrong_table_learns_why(table, words):
    with pytest.raises(Wrong, match=words):
        judge(table)


def test_labels_count_where_the_form_fixes_none():
    trays = RIGHT["trays"]
    for held in (trays[::-1], trays.to_dict(), trays.to_frame()):
        assert expect.same_table(form.series(answer(held)), trays)
    assert not expect.same_table(form.series(answer(trays.set_axis(trays.index[::-1]))), trays)


@pytest.mark.parametrize(
    "table",
    [
        RIGHT,
        RIGHT.set_index("phase", append=True),
        RIGHT.set_axis(pd.date_range("2024-03-01", periods=3, freq="h", name="time", unit="ns")),
        pd.DataFrame(np.eye(2)),
    ],
    ids=["mixed", "two levels", "times", "unlabelled"],
)
def test_an_argument_arrives_as_it_was_sent(table):
    sent = (table, {"column": table.iloc[:, 0]})
    arrived, keywords = unpacked(wire.decode(wire.encode(packed(sent))))
    pd.testing.assert_frame_equal(arrived, table, check_freq=False)
    pd.testing.assert_series_equal(keywords["column"], table.iloc[:, 0], check_freq=False)
