import contextlib
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograder import wire
from autograder.expect.plain import Special

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
numeric = arrays(st.sampled_from(sorted(wire.DTYPES)), array_shapes(min_dims=0, min_side=0, max_side=3))
plain = st.recursive(
    scalars | st.binary(max_size=8) | numeric | numeric.map(np.transpose),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers() | st.tuples(st.text(max_size=2)), inner, max_size=3)
        | st.builds(Special, st.just("figure"), inner)
    ),
    max_leaves=8,
)
words = st.sampled_from(
    ["list", "tuple", "dict", "special", "bytes", "array", "scalar", "<f8", "|O", "C", "F"]
)
headers = st.recursive(
    scalars | words, lambda inner: st.builds(lambda *parts: [parts[0], *parts[1]], words, st.lists(inner))
)


def message(header, blobs=b""):
    return wire.frame(header.encode()) + blobs


@seeded
@given(plain)
def test_plain_data_comes_back_exactly(value):
    back = wire.decode(wire.encode(value))
    assert wire.encode(back) == wire.encode(value)
    assert repr(back) == repr(value)


@seeded
@given(plain, st.data())
def test_damaged_messages_decode_or_are_malformed(value, data):
    damaged = bytearray(wire.encode(value))
    start = data.draw(st.integers(0, len(damaged)))
    damaged[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    with contextlib.suppress(wire.Malformed):
        assert wire.encode(wire.decode(bytes(damaged)))


@seeded
@given(headers, st.binary(max_size=64))
def test_made_up_messages_decode_or_are_malformed(header, blobs):
    with contextlib.suppress(wire.Malformed):
        assert wire.encode(wire.decode(message(json.dumps(header), blobs)))


@pytest.mark.parametrize(
    "header",
    [
        "[" * 100_000,
        '["list",' * 40 + "0" + "]" * 40,
        '["list"' + ",0" * 2_000_000 + "]",
        '["array","|O","C",1]',
        '["array","<f8","C",1000000000,1000000000]',
        '["array","<f8","C",1000000000,0]',
        '["array","<f8","C",-1]',
        '["dict",["list"],1]',
        '{"py/object":"os.system"}',
        "9" * 100_000,
    ],
    ids=lambda header: header[:30],
)
def test_hostile_shapes_are_refused(header):
    with pytest.raises(wire.Malformed):
        wire.decode(message(header, bytes(8)))


def test_objects_are_not_sent():
    with pytest.raises(TypeError):
        wire.encode(np.array([print]))
