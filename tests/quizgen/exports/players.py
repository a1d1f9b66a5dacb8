"""Reads packages back and marks as their platforms do. It shares no code with the exporters."""

import math
import operator
import re
from functools import cached_property
from html import unescape
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile


def unzipped(export):
    (content,) = export.files
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def parsed(content):
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _listed(files, kind):
    resources = parsed(files["imsmanifest.xml"]).iter("resource")
    return [parsed(files[each.get("href")]) for each in resources if each.get("type") == kind]


class CanvasQuestion:
    """Classic Quizzes: blanks weigh the same, and are compared as trimmed, lower-cased text."""

    def __init__(self, element):
        self.stem = element.findtext("presentation/material/mattext")
        self.feedback = element.findtext("itemfeedback//mattext", "")
        self.blanks = {
            blank.get("ident").removeprefix("response_"): [
                text.text for text in blank.iterfind("render_choice//mattext")
            ]
            for blank in element.iter("response_lid")
        }
        self.right_answers = [spellings[0] for spellings in self.blanks.values()]

    @property
    def heading(self):
        """As in the Student Analysis report: no blanks, tags or named entities."""
        return re.sub(r"\[part_\w+\]|<[^<>\n]*>|&\w+;", "", self.stem)

    def shares(self, typed):
        return [
            float(text.strip().lower() in [spelling.strip().lower() for spelling in spellings])
            for text, spellings in zip(typed, self.blanks.values(), strict=True)
        ]


def canvas_questions(files):
    (quiz,) = _listed(files, "imsqti_xmlv1p2")
    return {item.get("title").split()[1]: CanvasQuestion(item) for item in quiz.iter("item")}


def visible(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).replace("\N{WORD JOINER}", "")


_OPERATORS = {
    "sum": lambda *terms: sum(terms),
    "product": lambda *factors: math.prod(factors),
    "subtract": operator.sub,
    "divide": operator.truediv,
    "power": math.pow,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
    "not": operator.not_,
    "match": operator.eq,
    "stringMatch": lambda one, other: one.lower() == other.lower(),
    "abs": abs,
}


class QtiItem:
    """QTI 2.1's response processing, in floats, with None for its NULL."""

    def __init__(self, element):
        self.element = element
        self.responses = {
            each.get("identifier"): each for each in element.iter("responseDeclaration")
        }
        # A student picks an option by the letter that it shows.
        options = {
            (choice.get("responseIdentifier"), option.text[0]): option.get("identifier")
            for choice in element.iter("choiceInteraction")
            for option in choice
        }
        self._options, letters = options, {name: key[1] for key, name in options.items()}
        keys = (each.findtext(".//value") for each in self.responses.values())
        self.right_answers = [letters.get(key, key) for key in keys]

    @cached_property
    def text(self):
        return "".join(self.element.find("itemBody").itertext())

    def outcomes(self, typed):
        values = {
            each.get("identifier"): self._value(each, each.findtext("defaultValue/value"))
            for each in self.element.iter("outcomeDeclaration")
        }
        for (name, declared), text in zip(self.responses.items(), typed, strict=True):
            values[name] = self._value(declared, self._options.get((name, text), text))
        self._run(self.element.find("responseProcessing"), values)
        return values

    def scores(self, typed):
        values = self.outcomes(typed)
        return {name[6:]: value for name, value in values.items() if name.startswith("SCORE_")}

    def shares(self, typed):
        return list(self.scores(typed).values())

    def feedback(self, typed):
        values = self.outcomes(typed)
        return [
            "".join(each.itertext())
            for each in self.element.iter("feedbackInline")
            if values[each.get("outcomeIdentifier")] == each.get("identifier")
        ]

    @staticmethod
    def _value(element, text):
        return (float(text) if element.get("baseType") == "float" else text) if text else None

    def _run(self, rules, values):
        for rule in rules:
            if rule.tag == "setOutcomeValue":
                assert rule.get("identifier") in values
                values[rule.get("identifier")] = self._evaluate(rule[0], values)
                continue
            for branch in rule:
                if branch.tag == "responseElse":
                    self._run(branch, values)
                elif self._evaluate(branch[0], values):
                    self._run(branch[1:], values)
                    break

    def _evaluate(self, node, values):
        if node.tag == "baseValue":
            return self._value(node, node.text)
        if node.tag == "variable":
            return values[node.get("identifier")]
        operands = [self._evaluate(child, values) for child in node]
        if node.tag == "isNull":
            return operands[0] is None
        if node.tag in ("and", "or"):
            decides = node.tag == "or"
            return decides if decides in operands else None if None in operands else not decides
        try:
            return None if None in operands else _OPERATORS[node.get("name", node.tag)](*operands)
        except (ArithmeticError, ValueError):
            return None


def qti_items(files):
    items = _listed(files, "imsqti_item_xmlv2p1")
    return {item.get("title").split()[1]: QtiItem(item) for item in items}
