"""An IPython shell that understands cells as Jupyter would, but never waits and never shows anything."""

import ast
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import import_pylab
from traitlets.config import Config

from autograder.sandbox.patches import nothing, patch_template

INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv", "apt", "apt-get")
INSTALLS = re.compile(rf"\b(?:{'|'.join(INSTALLERS)})\b.*\b(?:install|uninstall|update|add)\b")
INERT_MAGICS = (*INSTALLERS, "load_ext", "reload_ext", "autoreload", "config", "debug", "pdb", "gui")


class Shell(InteractiveShell):
    keeps_figures = False
    """Jupyter's default backend closes figures after each cell; the interactive ones do not."""

    showtraceback = showsyntaxerror = showindentationerror = show_usage_error = nothing

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name == "pylab":
            import_pylab(self.user_ns, import_all="--no-import-all" not in line)
        if magic_name in ("matplotlib", "pylab"):
            self.keeps_figures = "inline" not in line
        elif magic_name in ("cd", "pushd"):  # IPython's own keep a history in the home folder.
            folder = self.var_expand(line, depth=_stack_depth).strip("'\" ")
            os.chdir(Path(folder or "~").expanduser())
        elif magic_name not in INERT_MAGICS and self.find_line_magic(magic_name):
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        return None

    def system(self, command: str) -> None:
        if not INSTALLS.search(command):
            self.user_ns["_exit_code"] = subprocess.call(self.var_expand(command, depth=1), shell=True)

    def close_figures(self) -> None:
        if not self.keeps_figures:
            plt.close("all")

    def file_name_for(self, number: int, source: str) -> str:
        """Under which the cell's text can be found again, as numba and `inspect` need."""
        return self.compile.cache(source, number)

    def execute(self, node: ast.stmt, file_name: str, is_last: bool) -> None:
        shown = node.value if is_last and isinstance(node, ast.Expr) else None
        with self.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            if shown:
                code = self.compile(ast.Expression(shown), file_name, "eval")
            else:
                code = self.compile(ast.Module([node], []), file_name, "exec")
        with self.builtin_trap:
            value = eval(code, self.user_ns)
            if code.co_flags & inspect.CO_COROUTINE:
                value = self.loop_runner(value)
        if shown and value is not None:
            self.user_ns["_"] = value


def start_shell() -> Shell:
    """Called once, in the template, so that every child inherits the shell ready made."""
    shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    patch_template(show=lambda *_, **__: shell.close_figures())
    return shell
