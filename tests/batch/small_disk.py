"""A real disk that can be filled."""

import shutil
import subprocess

import pytest


def on_a_small_disk(folder, script):
    """A command that runs the shell script with 2 MB, which only it sees, mounted at `out` in the folder."""
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    (folder / "out").mkdir()
    mount = f"mount -t tmpfs -o size=2m none {folder}/out"
    if not shutil.which("unshare") or subprocess.run([*private, mount]).returncode:
        pytest.skip("needs a user namespace, to mount a small disk")
    return [*private, f"{mount} || exit\n{script}"]
