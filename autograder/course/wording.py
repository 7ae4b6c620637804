"""The words of an exercise's earlier handouts, so that a reworded or dropped prompt is known as ours."""

import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from pydantic import ValidationError

from autograder.course.exercise import BOILERPLATE, DEADLINE, PLACEHOLDER, STAMP, Exercise, WrittenQuestion
from autograder.errors import UserError
from autograder.files import write_file
from autograder.records import Record

WORDING_FILE = "handed-out.json"
POINTS = re.compile(r"^(#.*) \([\d.]+ points?\)$", re.M)
NUMBER = re.compile(r"^\d[\w.]*[.)] ")


class Prompt(Record):
    title: str
    prompt: str
    name: str | None = None
    """Unknown for a handout that was found, and not recorded as it was released."""


class Wording(Record):
    """Of one handout, or of several together."""

    prose: tuple[str, ...] = ()
    given_code: tuple[str, ...] = ()
    prompts: tuple[tuple[Prompt, ...], ...] = ()
    """The written questions of each handout."""

    def joined(self, other: "Wording") -> "Wording":
        """Of two handouts that ask the same, the first is kept."""
        by_text: dict[tuple[tuple[str, str], ...], tuple[Prompt, ...]] = {}
        for prompts in self.prompts + other.prompts:
            by_text.setdefault(tuple((each.title, each.prompt) for each in prompts), prompts)
        return Wording(
            prose=_each_once(self.prose + other.prose),
            given_code=_each_once(self.given_code + other.given_code),
            prompts=tuple(by_text.values()),
        )


def handed_out(folder: Path, students: Path) -> Wording:
    """What the exercise's folder records, and what its handout in the students' folder says."""
    return _recorded(folder).joined(_of_released(students / folder.name / f"{folder.name}.zip"))


def record_handout(folder: Path, students: Path, exercise: Exercise, handout: bytes) -> None:
    """Call this before the handout replaces the one in the students' folder."""
    prompts = tuple(Prompt(title=each.title, prompt=each.prompt, name=each.name) for each in exercise.written)
    todays = _of_handout(handout).model_copy(update={"prompts": (prompts,)})
    wording = _recorded(folder).joined(todays).joined(handed_out(folder, students))
    write_file(folder / WORDING_FILE, wording.model_dump_json(indent=1).encode() + b"\n")


def with_earlier_wording(exercise: Exercise, wording: Wording) -> Exercise:
    earlier = []
    for prompts in wording.prompts:
        names = _todays_names(prompts, exercise.written)
        if names != exercise.prompts and names not in earlier:
            earlier.append(names)
    changes = {
        "prose": exercise.prose + tuple(sorted(set(wording.prose) - set(exercise.prose))),
        "given_code": exercise.given_code + tuple(sorted(set(wording.given_code) - set(exercise.given_code))),
        "earlier_prompts": tuple(earlier),
    }
    return exercise.model_copy(update=changes)


def filled_lines(texts: Iterable[str]) -> tuple[str, ...]:
    lines = "\n".join(texts).splitlines()
    return tuple(line.strip() for line in lines if line.strip())


def _todays_names(prompts: Sequence[Prompt], written: Sequence[WrittenQuestion]) -> dict[str, str | None]:
    """Each earlier title, with the question that it is today, or None for one that was dropped."""
    names: dict[str, str | None] = {prompt.title: None for prompt in prompts}
    for is_same in (_same_name, _same_prompt, _same_title, _name_is_unknown):
        for prompt in prompts:
            unpaired = [each for each in prompts if names[each.title] is None]
            unclaimed = [each for each in written if each.name not in names.values()]
            matches = [each for each in unclaimed if is_same(prompt, each)]
            if len(matches) != 1:
                continue
            if [each for each in unpaired if is_same(each, matches[0])] == [prompt]:
                names[prompt.title] = matches[0].name
    return names


def _same_name(then: Prompt, now: WrittenQuestion) -> bool:
    return then.name == now.name


def _same_prompt(then: Prompt, now: WrittenQuestion) -> bool:
    return then.prompt == now.prompt


def _same_title(then: Prompt, now: WrittenQuestion) -> bool:
    """But for its number, as dropping one question renumbers the rest."""
    return NUMBER.sub("", then.title) == NUMBER.sub("", now.title)


def _name_is_unknown(then: Prompt, _: WrittenQuestion) -> bool:
    """It may then be any, so it pairs where just one is left on each side."""
    return then.name is None


def _recorded(folder: Path) -> Wording:
    path = folder / WORDING_FILE
    if not path.exists():
        return Wording()
    try:
        return Wording.model_validate_json(path.read_bytes())
    except ValidationError:
        raise UserError(f"{path} is damaged: restore it, or delete it.") from None


def _of_released(path: Path) -> Wording:
    """From the zip, since somebody may have worked in the notebook beside it."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _of_handout(archive.read(f"{path.stem}.ipynb"))
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return Wording()


def _of_handout(handout: bytes) -> Wording:
    """Without what release adds, so that the lines are the master's own."""
    prose = []
    code = []
    for cell in json.loads(handout)["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            prose.append(POINTS.sub(r"\1", source))
        elif not STAMP.match(source) and not source.startswith("grader.check"):
            code.append(source)
    prompts = []
    for source, following in pairwise(prose):
        if following == PLACEHOLDER:
            heading, _, prompt = source.partition("\n")
            prompts.append(Prompt(title=heading.lstrip("#").strip(), prompt=prompt.strip()))
    return Wording(
        prose=tuple(
            line for line in filled_lines(prose) if line not in BOILERPLATE and not DEADLINE.match(line)
        ),
        given_code=tuple(line for line in filled_lines(code) if not line.endswith("...")),
        prompts=(tuple(prompts),),
    )


def _each_once(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lines))
