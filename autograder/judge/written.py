"""Finding written answers by the handout's visible headings, which survive any loss of metadata."""

import re
from collections import defaultdict

from autograder.course.exercise import BOILERPLATE, PLACEHOLDER, Exercise
from autograder.records import Notebook, WrittenAnswer

LONGEST = 20_000
HEADING = re.compile(r"#+\s*(.*?)(?: \([\d.]+ points?\))?")


def written_answers(exercise: Exercise, notebook: Notebook) -> tuple[WrittenAnswer, ...]:
    sections, untouched = _own_words(exercise, notebook)
    titles = {question.title for question in exercise.written}
    elsewhere = _text([line for title, lines in sections.items() if title not in titles for line in lines])
    answers = []
    for question in exercise.written:
        if text := _text(sections.get(question.title, [])):
            answers.append(WrittenAnswer(question=question.name, text=text, state="answered"))
        elif question.title in untouched and not elsewhere:
            answers.append(WrittenAnswer(question=question.name, text="", state="not-attempted"))
        else:
            everything = _text([line for lines in sections.values() for line in lines])
            answers.append(WrittenAnswer(question=question.name, text=everything, state="not-located"))
    return tuple(answers)


def heading_above(number: int, notebook: Notebook) -> str:
    for cell in reversed(notebook.cells[: number - 1]):
        if cell.kind == "markdown" and (heading := HEADING.fullmatch(cell.source[:200].partition("\n")[0])):
            return heading[1]
    return ""


def _own_words(exercise: Exercise, notebook: Notebook) -> tuple[dict[str, list[str]], set[str]]:
    """The student's lines under each of our headings, and the headings whose placeholder still stands."""
    ours = {*exercise.prose, *BOILERPLATE}
    headings = {match[1] for line in ours if (match := HEADING.fullmatch(line))}
    written = {question.title for question in exercise.written}
    sections: dict[str, list[str]] = defaultdict(list)
    untouched, title = set(), ""
    for cell in notebook.cells:
        # Under a prompt, even a code cell may hold the answer, as comments or in quotes.
        if cell.kind == "code" and title not in written:
            continue
        for line in (*cell.source.splitlines(), ""):
            heading = HEADING.fullmatch(line.strip())
            if heading and heading[1] in headings:
                title = heading[1]
            elif line.strip() == PLACEHOLDER:
                untouched.add(title)
            elif not line.strip() or not (line.strip() in ours or line.startswith("grader.check")):
                sections[title].append(line.replace(PLACEHOLDER, ""))
    return sections, untouched


def _text(lines: list[str]) -> str:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}\n\n(Cut short here: see the notebook.)"
