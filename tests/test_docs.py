"""The manual names only pages, headings, commands and settings that exist, and every one of the last two."""

import re

import pytest
import typer

from autograder.cli import app
from autograder.course.assignments import Assignment
from autograder.course.settings import ExerciseSettings, Limits, Settings
from tests.support import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())
COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)]


def test_commands_are_shown_with_options_that_they_have():
    shown = re.findall(r"(?:^|`)dimred ([a-z][a-z-]*)([^`#\n]*)", MANUAL, re.M)
    assert {name for name, _ in shown} == set(COMMANDS)
    for name, rest in shown:
        options = {word for each in COMMANDS[name].params for word in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= options, name


@pytest.mark.parametrize("table", [Settings, Assignment, ExerciseSettings, Limits])
def test_every_setting_is_described(table):
    assert [name for name in table.model_fields if not re.search(rf"`\[?{name}\b", MANUAL)] == []
