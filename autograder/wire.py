"""Plain data, the only format that leaves a student's process: JSON, then the bytes of numeric arrays."""

import json
import socket
import struct
from typing import Any

import numpy as np

from autograder.expect.plain import Special

LENGTH = struct.Struct("<Q")
DEEPEST = 32
MOST_ITEMS = 1_000_000
DTYPES = frozenset(np.dtype(code).str for code in "?bBhHiIlLqQefd")


class Malformed(Exception):
    pass


def encode(value: Any) -> bytes:
    """Exact for the types it takes, memory order included. Any other type raises TypeError."""
    blobs: list[bytes] = []

    def tree(item: Any) -> Any:
        kind = type(item)
        if item is None or kind in (bool, int, float, str):
            return item
        if kind in (list, tuple):
            return [kind.__name__, *map(tree, item)]
        if kind is dict:
            return ["dict", *(tree(part) for pair in item.items() for part in pair)]
        if kind is Special:
            return ["special", item.kind, tree(item.data)]
        if kind is bytes:
            blobs.append(item)
            return ["bytes", len(item)]
        if (kind is np.ndarray or isinstance(item, np.generic)) and item.dtype.str in DTYPES:
            order: Any = "F" if np.isfortran(item) else "C"
            blobs.append(item.tobytes(order))
            return ["array" if kind is np.ndarray else "scalar", item.dtype.str, order, *item.shape]
        if isinstance(item, str):
            return str.__str__(item)
        raise TypeError(f"{kind.__name__} is not plain data")

    header = json.dumps(tree(value)).encode()
    return b"".join([LENGTH.pack(len(header)), header, *blobs])


def decode(data: bytes) -> Any:
    """Raises Malformed and nothing else, and takes time and memory in step with the data's length."""
    try:
        end = LENGTH.size + LENGTH.unpack_from(data)[0]
        header = data[LENGTH.size : end]
        if header.count(b",") + header.count(b"[") > MOST_ITEMS:
            raise ValueError("too many items")
        return _Reader(memoryview(data)[end:]).read(json.loads(header), DEEPEST)
    except (ValueError, TypeError, OverflowError, RecursionError, struct.error) as error:
        raise Malformed(str(error)) from None


class _Reader:
    def __init__(self, blobs: memoryview) -> None:
        self._blobs = blobs

    def read(self, node: Any, depth: int) -> Any:
        if depth < 0:
            raise ValueError("nested too deeply")
        match node:
            case str():
                # A lone surrogate could not be stored or shown.
                return node.encode(errors="replace").decode()
            case None | int() | float():
                return node
            case ["list" | "tuple" | "dict" as kind, *parts]:
                items = [self.read(part, depth - 1) for part in parts]
                if kind == "dict":
                    return dict(zip(items[::2], items[1::2], strict=True))
                return items if kind == "list" else tuple(items)
            case ["special", str(kind), data]:
                return Special(self.read(kind, depth), self.read(data, depth - 1))
            case ["bytes", int(size)]:
                return bytes(self._take(size))
            case ["array" | "scalar" as kind, str(dtype), "C" | "F" as order, *shape] if dtype in DTYPES:
                array = self._array(np.dtype(dtype), order, shape)
                return array if kind == "array" else array[()]
        raise ValueError("not plain data")

    def _array(self, dtype: Any, order: Any, shape: list[Any]) -> Any:
        size = cells = 1
        for length in shape[:9]:
            if type(length) is not int or length < 0:
                raise ValueError("not a shape")
            size, cells = size * length, cells * max(length, 1)
        # An empty array takes no bytes, yet could claim a billion rows.
        if len(shape) > 8 or (not size and cells > 10_000):
            raise ValueError("not a shape")
        flat = np.frombuffer(self._take(size * dtype.itemsize), dtype)
        return flat.reshape(shape, order=order).copy(order)

    def _take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self._blobs):
            raise ValueError("cut short")
        taken, self._blobs = self._blobs[:size], self._blobs[size:]
        return taken


def frame(body: bytes) -> bytes:
    return LENGTH.pack(len(body)) + body


def send(channel: socket.socket, value: Any) -> None:
    channel.sendall(frame(encode(value)))


def receive(channel: socket.socket) -> Any:
    """Blocks without limit, so it is only for messages from a trusted process."""
    return decode(_exactly(channel, LENGTH.unpack(_exactly(channel, LENGTH.size))[0]))


def _exactly(channel: socket.socket, size: int) -> bytes:
    parts = []
    while size:
        if not (part := channel.recv(size, socket.MSG_WAITALL)):
            raise EOFError
        parts.append(part)
        size -= len(part)
    return b"".join(parts)
