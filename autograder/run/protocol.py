"""What a child and its supervisor agree on, besides the format of messages."""

import signal

INTERRUPT = signal.SIGUSR1
OUT_OF_MEMORY = 111
"""The exit code of a child that has no memory left to go on with."""
