"""What this machine can do with a student's code. It can be asked on any system."""

import ctypes
import os
import sys
from functools import cache

from autograder.errors import UserError

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


@cache
def obstacle() -> str | None:
    """Why this machine cannot confine a notebook, or None when it can."""
    if sys.platform != "linux":
        return "it needs Linux"
    try:
        import landlock
        import pyseccomp  # noqa: F401

        ctypes.set_errno(0)
        landlock.landlock_abi_version()
    # On its way to an OSError, the library trips over a kernel release such as `6.1.21+`.
    except (OSError, ValueError):
        return "the kernel has no Landlock (Linux 5.13 or later, switched on)"
    except (RuntimeError, ImportError):
        return "the libseccomp library is not installed"
    return None


def require_processes() -> None:
    if not hasattr(os, "fork"):
        raise UserError(
            "Notebooks cannot be run on Windows itself: use this command under WSL 2, or on Linux."
        )


def require_confinement() -> None:
    require_processes()
    if obstacle():
        raise UserError(
            f"Student code cannot be confined here: {obstacle()}. "
            "Grade on another machine, or use `dimred grade --unsandboxed` if you trust these notebooks."
        )
