"""The toy course, with a light exercise under several names: one for each kind of terms."""

import json

from autograder.files import write_files
from tests.support import TOY, code_cell, solution, toy_course

MASTER = """\
# %% [markdown]
# # Pumps {slug}

# %%
heads = [3, 9, 4]

# %% [markdown] question="top"
# ## 1. The highest head

# %%
top = max(heads)  # SOLUTION

# %% [markdown] question="pick"
# ## 2. Which pump?

# %%
pick = "second"  # SOLUTION

# %% [markdown] written="why"
# ## 3. Why?
#
# Explain your choice.
"""
PUBLIC = '''\
from autograder.expect import form, public

@public("top")
def top(top):
    """`top` is one number."""
    return form.number(top)

@public("pick")
def pick(pick):
    """`pick` names a pump."""
    return form.choice(pick, ["first", "second", "third"])
'''
HIDDEN = '''\
from autograder import expect
from autograder.expect import Mistake, hidden

LOWEST = Mistake("That is the lowest.", "Take the other end.")

@hidden("top", points=4)
def top_is_right(top):
    """`top` is the highest head."""
    1 / (top != 13)  # A fault of ours
    expect.number(top, 9, mistakes=[(3, LOWEST)])

@hidden("pick", points=2)
def pick_is_right(pick):
    """The second pump is picked."""
    assert pick == "second"
'''
RUBRIC = (TOY / "source/averages/rubric.toml").read_text().replace("outliers", "why")
ZONE = 'timezone = "America/New_York"'
SETTINGS = f"""
slip_days = 2

[assignments.hw1]
title = "Homework 1"
exercises = ["averages"]
due = 2099-03-12T23:59:00
late_percent_per_day = 10
{ZONE}

[assignments.plain]
exercises = ["runs"]
due = 2099-04-12T23:59:00
{ZONE}

[assignments.helped]
exercises = ["hints"]
feedback = "hints"
tries = 2

[assignments.everything]
exercises = ["future", "past"]

[assignments.later]
exercises = ["future"]
opens = 2099-01-01T09:00:00
{ZONE}

[assignments.over]
exercises = ["past"]
due = 2020-01-01T23:59:00
closes = 2020-01-03T23:59:00
{ZONE}
"""
LIGHT = ("runs", "hints", "future", "past")


def site_course(root, hidden=HIDDEN, settings=SETTINGS):
    for slug in LIGHT:
        texts = {"master.py": MASTER.format(slug=slug), "public.py": PUBLIC, "hidden.py": hidden}
        files = {name: text.encode() for name, text in (texts | {"rubric.toml": RUBRIC}).items()}
        write_files(root / "source" / slug, files)
    return toy_course(root, settings)


def notebook(course, slug, last_cell=None, ran=False, written=None, **answers):
    """The solution with these answers' cells, as a file. `ran` saves it as having run cleanly."""
    made = solution(slug, course, answers)
    if last_cell:
        made["cells"].append(code_cell(last_cell))
    model_answer = course.exercises[slug].written[0].model_answer
    for cell in made["cells"]:
        if ran and cell["cell_type"] == "code":
            cell["execution_count"] = 1
        if written and cell["cell_type"] == "markdown":
            cell["source"] = "".join(cell["source"]).replace(model_answer, written)
    return json.dumps(made).encode()


def write_roster(path, *names):
    rows = [f"{name},{name.split()[0].lower()}@example.edu" for name in names]
    path.write_text("\n".join(["Name,Email", *rows]), encoding="utf-8")
    return path
