"""Finds the sentences of the engine's messages in its sources, with %1, %2 and so on for what varies.

It follows `+`, `?:` and fmt::format within one expression. ui/base/messages.cpp cuts a finished message at the same
places, and fits each piece to one of these sentences. README.md says how to write a message so that this works.
"""

import errno
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ENGINE = Path(__file__).resolve().parents[1] / "engine"

# Files whose text stays in English.
LEFT_OUT = [
    # For developers: why a graph or a kernel was turned down, and faults of our own.
    "models/compiler/*",
    "cuda/batch_context.cpp",
    "cuda/network_runner.cpp",
    "models/described_gpu.h",
    "models/networks/tensor.cpp",
    # For the command line alone. The window has its own words for advice.
    "jobs/open_results.cpp",
    "jobs/shards.cpp",
    "models/library/model_check.cpp",
    "plan/advice.cpp",
    "plan/benchmark.cpp",
    "plan/gpu_rates.cpp",
    # Data: names, and what is drawn or written into files.
    "blocks/drawing/outline_font.cpp",
    "blocks/language/providers.cpp",
    "models/heads/coco_names.cpp",
    "models/heads/imagenet_names.cpp",
]

# Its words for the report are also the notes of an export.
CAVEATS = ENGINE / "results/objects/objects.cpp"

# What strerror() says in a message's place for the reason.
SYSTEM_ERRORS = "EACCES EDQUOT EEXIST EFBIG EIO EISDIR ELOOP EMFILE ENAMETOOLONG ENOENT ENOMEM ENOSPC ENOTDIR"
SYSTEM_ERRORS += " ENOTEMPTY EPERM EROFS ESTALE"

# Put together by several statements, which this script does not follow.
ASSEMBLED = [
    "The definition, field '%1'",
    *(f"{place} '%1'{field}" for place in ("Input", "Step", "Output") for field in ("", ", field '%2'")),
    "Use one of '%1'.",
    "expected text, but got %1.",
    "%1, and asks to wait %2",
    *(
        f"%1 {doubt}"
        for doubt in ("cut off", "damaged", "nearly all black or white", "not checked", "skipped by a step")
    ),
    "%1 seen only on the first page",
    "%1 sampled less than once a second",
    "%1 too crowded for the model to list everything",
]

# Options, commands and the names of formats. The window has English of its own for a sentence with one.
COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|`framemill \w|(same|the) command|'(sorted|yolo|geojson)'|^Set that with")

BLANK = "\0"
# A raw one counts only if it starts with a word and has one line. The others are JSON, markup or scripts.
LITERAL = r"""R"\((?=[A-Za-z]+ )[^\n]*?\)"|"(?:\\.|[^"\\\n])*\""""
TOKEN = re.compile(
    rf"""//[^\n]*|/\*.*?\*/|^\#[^\n]*|(?P<text>(?:(?:{LITERAL})\s*)+)|R"(?P<mark>\w*)\(.*?\)(?P=mark)\""""
    r"""|(?<!\w)'(?:\\.|[^'\\])+'|(?P<word>(?:\w|::)+|[=!+]=|<<|&&|\|\||\S)""",
    re.DOTALL | re.MULTILINE,
)
BRACKETS = {"(": ")", "[": "]", "{": "}"}
SEPARATORS = {",", ";", "=", "+=", "==", "!=", "<<", "&&", "||", "return", "throw"}
# Calls whose text is translated elsewhere, is an assertion, or is only compared.
NO_MESSAGE = re.compile(r"FM_TR|static_assert|std::logic_error|std::invalid_argument|find|starts_with|ends_with")
# SQL, markup, lists of choices, glue between names, and the operators of the query language.
CODE = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|PRAGMA|ATTACH|WHERE|FROM|ORDER BY|SET|IN)\b|= [?']|^\w+, \w+, \w+, \w+,"
    r"|\||</|/>|=\"|^Bearer |^' \w+ '$|\((Number|String|Boolean|Sequence|Detection)\)"
)
# After a full stop or a question mark, at a new line, and after a place such as "Step 'a': ".
GAP = re.compile(rf"(?<=[^ ][.?])(?:\s+|{BLANK}\s+(?![a-z])|{BLANK}$)|\n *|(?<='): |(?<=: {BLANK}) (?=[A-Z][a-z])")


class Text(NamedTuple):
    value: str


class Group(NamedTuple):
    opener: str
    nodes: list["Node"]


Node = str | Text | Group


def value_of(literal: str) -> str:
    if literal.startswith("R"):
        return literal[3:-2]
    return re.sub(r"\\(.)", lambda escape: escape[1].replace("n", "\n"), literal[1:-1])


def parse(tokens: Iterator[re.Match[str]], closer: str = "") -> list[Node]:
    nodes: list[Node] = []
    for token in tokens:
        if token["text"]:
            nodes.append(Text("".join(map(value_of, re.findall(LITERAL, token["text"])))))
        elif token["word"] == closer:
            break
        elif token["word"] in BRACKETS:
            nodes.append(Group(token["word"], parse(tokens, BRACKETS[token["word"]])))
        elif token["word"]:
            nodes.append(token["word"])
    return nodes


def split(nodes: list[Node], separators: set[str]) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if isinstance(node, str) and node in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def joined(parts: list[list[str]]) -> list[str]:
    return ["".join(choice) for choice in itertools.product(*parts)]


class Reader:
    """Collects in `texts` every text that the expressions of a file can give."""

    def __init__(self, source: str) -> None:
        self.texts: list[str] = []
        self.read(parse(TOKEN.finditer(source)))

    def read(self, nodes: list[Node]) -> None:
        for expression in split(nodes, SEPARATORS):
            values = self.values_of(expression)
            self.texts += values

    def values_of(self, expression: list[Node]) -> list[str]:
        """Both branches of a `?:` count, so that each makes a whole sentence."""
        for condition in split(expression, {":"}):
            if "?" in condition:
                self.read(condition[: condition.index("?")])
        branches = [split(part, {"?"})[-1] for part in split(expression, {":"})]
        sums = [[self.operand(part) for part in split(branch, {"+"})] for branch in branches]
        return list(dict.fromkeys(value for parts in sums for value in joined(parts)))

    def operand(self, nodes: list[Node]) -> list[str]:
        match nodes:
            case [Text(value)]:
                return [value]
            case [Group("(", inner)] | ["std::string", Group("(", inner)] if "," not in inner:
                return self.values_of(inner)
            case ["fmt::format", Group("(", inner)]:
                form, *arguments = (self.values_of(part) for part in split(inner, {","}))
                return [value for each in form for value in formatted(each, arguments)]
        for before, node in zip(["", *nodes], nodes, strict=False):
            if isinstance(node, Text):
                self.texts.append(node.value)
            elif isinstance(node, Group) and not (isinstance(before, str) and NO_MESSAGE.fullmatch(before)):
                self.read(node.nodes)
                if before == "formatCount":
                    nouns = [part.value for part in split(node.nodes, {","})[-1] if isinstance(part, Text)]
                    self.texts += [f"{BLANK} {noun}(s)" for noun in nouns]
        return [BLANK]


def formatted(form: str, arguments: list[list[str]]) -> list[str]:
    parts = []
    position = itertools.count()
    for part in re.split(r"(\{\{|\}\}|\{\d*(?::[^}]*)?\})", form):
        if field := re.fullmatch(r"\{(\d*)(:[^}]*)?\}", part):
            index = int(field[1]) if field[1] else next(position)
            parts.append(arguments[index] if index < len(arguments) else [BLANK])
        else:
            parts.append([part[0] if part in ("{{", "}}") else part])
    return joined(parts)


def sentences_of(text: str) -> Iterator[str]:
    if CODE.search(text):
        return
    for piece in GAP.split(re.sub(f"{BLANK}+", BLANK, text)):
        # A blank before a capital stands for whole sentences.
        sentence = re.sub(f"^{BLANK} ?(?=[A-Z][a-z ]|`)", "", piece.strip())
        # Nothing would tell where the one ends, so the window takes them apart itself.
        sentence = re.sub(f"{BLANK}( {BLANK})+", BLANK, sentence)
        is_name = sentence.istitle() and not re.search(f"[.{BLANK}]", sentence)
        is_open = sentence.startswith(",") or sentence.count("'") % 2 == 1 and sentence.endswith(f"'{BLANK}")
        if " " in sentence and re.search(r"(?<![\w-])[A-Za-z][a-z]+(?![\w=])", sentence) and not (is_name or is_open):
            first, *others = sentence.split(BLANK)
            yield first + "".join(f"%{number}{part}" for number, part in enumerate(others, 1))


def sentences_in(source: str) -> set[str]:
    return {sentence for text in Reader(source).texts for sentence in sentences_of(text)}


def engine_sentences() -> list[str]:
    left_out = {path for pattern in LEFT_OUT for path in ENGINE.glob(pattern)}
    found = {*ASSEMBLED, *(os.strerror(getattr(errno, name)) for name in SYSTEM_ERRORS.split())}
    for path in {*ENGINE.rglob("*.cpp"), *ENGINE.rglob("*.h")} - left_out:
        found |= sentences_in(path.read_text(encoding="utf-8"))
    found |= sentences_in(CAVEATS.read_text(encoding="utf-8").replace("FM_TR", ""))
    # The window disregards the full stop.
    return sorted(sentence for sentence in found if sentence + "." not in found)
