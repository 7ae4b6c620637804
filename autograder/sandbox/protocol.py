"""What a child and its supervisor agree on, besides the format of messages."""

import signal

MB = 2**20
INTERRUPT = signal.SIGUSR1
OUT_OF_MEMORY = 111
"""The exit code of a child that has no memory left to go on with."""

Place = tuple[int, int]
"""A statement: its cell's number, and its first line there."""
