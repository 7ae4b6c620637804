"""Finding written answers by the handout's visible headings, which survive any loss of metadata."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from autograder.course.exercise import BOILERPLATE, DEADLINE, PLACEHOLDER, STAMP, Exercise
from autograder.judge.sections import HEADING, headings_in, our_headings
from autograder.records import Notebook, WrittenAnswer

LONGEST = 20_000
MOST_PICTURES = 10
DATA_ADDRESS = r"(data:image/(?:png|jpe?g|gif|webp);base64,[A-Za-z0-9+/=]+)"
MARKDOWN_PICTURE = rf"!\[[^\]\n]{{0,200}}\]\({DATA_ADDRESS}[^)\n]{{0,200}}\)"
HTML_PICTURE = rf"<img [^>]{{0,200}}?{DATA_ADDRESS}[^>]{{0,200}}>"
PICTURE = re.compile(f"{MARKDOWN_PICTURE}|{HTML_PICTURE}")
WORDS_IN_A_REMARK = 5
WORDS_IN_A_STRING = 10
"""More, since labels and titles are sentences too."""
# Chinese and Japanese have no spaces, and about two signs to a word.
WORD = re.compile(r"[\u3040-\u9fff]{2}|(?<![\w.])[^\W\d_]{2,}(?![\w(])")


@dataclass
class Section:
    """What stands under one of our headings."""

    lines: list[str] = field(default_factory=list)
    """The student's own."""
    has_placeholder: bool = False

    @property
    def has_words(self) -> bool:
        return any(line.strip() for line in self.lines)


def written_answers(exercise: Exercise, notebook: Notebook) -> tuple[WrittenAnswer, ...]:
    # The notebook may come from a handout whose questions have been retitled or dropped since.
    prompts = exercise.prompts_among(headings_in(notebook))
    titles = {name: title for title, name in prompts.items()}
    sections = _sections(exercise, notebook, prompts)
    has_stray_words = any(section.has_words for title, section in sections.items() if title not in prompts)
    answers = []
    for question in exercise.written:
        section = sections[titles[question.name]] if question.name in titles else Section()
        if section.has_words:
            answers.append(_answer(question.name, section.lines, "answered"))
        elif section.has_placeholder and not has_stray_words:
            answers.append(_answer(question.name, [], "not-attempted"))
        else:
            everything = list(chain.from_iterable(each.lines for each in sections.values()))
            answers.append(_answer(question.name, everything, "not-located"))
    return tuple(answers)


def _sections(exercise: Exercise, notebook: Notebook, prompts: Container[str]) -> dict[str | None, Section]:
    """By title. None is for what comes before any heading of ours."""
    ours = {*exercise.prose, *BOILERPLATE}
    headings = our_headings(exercise)
    sections: dict[str | None, Section] = defaultdict(Section)
    title = None
    for cell in notebook.cells:
        # Under a prompt, all of a code cell may be the answer. Elsewhere, whatever reads like prose.
        if cell.kind == "code" and title not in prompts:
            sections[title].lines += _prose_in_code(cell.source, exercise)
            continue
        for line in (*cell.source.splitlines(), ""):
            heading = HEADING.fullmatch(line.strip())
            if heading and heading[1] in headings:
                title = heading[1]
            elif line.strip() == PLACEHOLDER:
                sections[title].has_placeholder = True
            elif not line.strip() or not _is_ours(line, ours):
                sections[title].lines.append(line.replace(PLACEHOLDER, ""))
    return sections


def _is_ours(line: str, ours: set[str]) -> bool:
    return line.strip() in ours or line.startswith("grader.check") or bool(DEADLINE.match(line))


def _prose_in_code(source: str, exercise: Exercise) -> list[str]:
    """Runs of comments or bare text, and long strings, that the handout did not have."""
    if STAMP.match(source):
        return []
    found: list[str] = []
    remark: list[str] = []
    for line in (*map(str.strip, source.splitlines()), "="):
        if line in exercise.given_code:
            continue
        code, _, comment = line.partition("#")
        is_code = bool(re.search(r"=|\w[(\[]|^(import|from|for|if|elif|while|with|return|except) ", code))
        remark.append(comment.strip() if is_code else line.strip("#\"' "))
        if not is_code:
            continue
        if _words(" ".join(remark)) >= WORDS_IN_A_REMARK:
            found += [*remark, ""]
        remark = []
        if _words(" ".join(re.findall(r"""["'][^"]*""", code))) >= WORDS_IN_A_STRING:
            found += [code, ""]
    return found


def _words(text: str) -> int:
    return len(WORD.findall(text))


def _answer(
    question: str, lines: list[str], state: Literal["answered", "not-attempted", "not-located"]
) -> WrittenAnswer:
    pictures: list[str] = []

    def take_out(match: re.Match[str]) -> str:
        if len(pictures) == MOST_PICTURES:
            return "(Another picture: see the notebook.)"
        pictures.append(match[1] or match[2])
        return f"(Picture {len(pictures)})"

    text = PICTURE.sub(take_out, "\n".join(lines))
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    if len(text) > LONGEST:
        text = f"{text[:LONGEST]}\n\n(Cut short here: see the notebook.)"
    return WrittenAnswer(question=question, text=text, pictures=tuple(pictures), state=state)
