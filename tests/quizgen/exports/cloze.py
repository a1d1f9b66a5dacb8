"""Reads and marks a cloze file as Moodle does, with no code from the exporter."""

import re
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d+):(NUMERICAL|SHORTANSWER|MULTICHOICE_V):(.*?)(?<!\\)\}", re.S)
ALTERNATIVE = re.compile(r"(?:=|%([\d.]+)%)(.+?)(?<![\\&])#(.*)", re.S)
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")


class Alternative(NamedTuple):
    share: float
    answer: str
    feedback: str  # HTML


class Gap(NamedTuple):
    weight: int
    kind: str
    alternatives: list[Alternative]

    def match(self, typed):
        fits = {"NUMERICAL": _is_within, "SHORTANSWER": _is_like, "MULTICHOICE_V": _is_option}
        found = (
            each for each in self.alternatives if typed and fits[self.kind](each.answer, typed)
        )
        return next(found, Alternative(0, "", ""))

    @property
    def right_answer(self):
        answer = next(each.answer for each in self.alternatives if each.share == 1)
        if self.kind == "NUMERICAL":
            return answer.partition(":")[0]
        return unescape(answer) if self.kind == "MULTICHOICE_V" else answer.replace(r"\*", "*")


class Question(NamedTuple):
    code: str
    text: str  # HTML, with _____ for each gap
    solution: str
    gaps: list[Gap]
    element: ElementTree.Element

    def shares(self, typed):
        return [gap.match(text).share for gap, text in zip(self.gaps, typed, strict=True)]

    def fraction(self, typed):
        weights = [gap.weight for gap in self.gaps]
        return sum(w * s for w, s in zip(weights, self.shares(typed), strict=True)) / sum(weights)


def _is_within(answer, typed):
    number = NUMBER.match(typed.replace(",", "").replace(" ", ""))
    if not number or answer == "*":
        return bool(number)
    value, tolerance = map(float, answer.split(":"))
    tolerance += 1e-14
    tolerance += 1e-14 * max(tolerance, abs(value))
    return value - tolerance <= float(number[0]) <= value + tolerance


def _is_like(answer, typed):
    pieces = (re.escape(piece.replace(r"\*", "*")) for piece in re.split(r"(?<!\\)\*", answer))
    return bool(re.fullmatch(".*".join(pieces), typed.strip(), re.I))


def _is_option(answer, typed):
    return unescape(answer) == typed


def _decoded(text):
    return unescape(text).replace("\\}", "}").replace("\\#", "#")


def _gap(weight, kind, body):
    found = (ALTERNATIVE.fullmatch(text).groups() for text in body.split("~"))
    alternatives = [
        Alternative(float(p or 100) / 100, _decoded(a), _decoded(f)) for p, a, f in found
    ]
    return Gap(int(weight), kind, alternatives)


def read_questions(*files):
    """By code, the questions in the files' contents."""
    questions = {}
    for file in files:
        for element in ElementTree.fromstring(file).findall("question[@type='cloze']"):
            text, code = element.findtext("questiontext/text"), element.findtext("idnumber")
            gaps = [_gap(*groups) for groups in GAP.findall(text)]
            solution = element.findtext("generalfeedback/text")
            questions[code] = Question(code, GAP.sub("_____", text), solution, gaps, element)
    return questions


def plain(html):
    return unescape(re.sub(r"<[^>]*>", " ", html))
