#!/usr/bin/env python3
"""Checks the input on stdin: exits 42 if it is valid, and 43 if it is not.

Written by trueodds from the declared limits of each input. A condition across
inputs is not checked; add it at the end of case().
"""
import operator
import re
import sys
from collections import deque, namedtuple
from fractions import Fraction

# No plus sign, exponent, minus zero, or zeros that pad either end.
INTEGER = r"0|-?[1-9][0-9]*"
DECIMAL = r"-?(0|[1-9][0-9]*)\.[0-9]*[1-9]"
FRACTION = r"-?[1-9][0-9]*/[1-9][0-9]*"
RATIONAL = "|".join([INTEGER, DECIMAL, FRACTION])
MAX_CHARACTERS = 1000
MAX_LIST = 1000000
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul,
             "/": Fraction, "//": lambda a, b: int(Fraction(a, b))}

# A step of 0 allows every number between the limits. A length, at_least and
# at_most are expressions over earlier inputs, with each operator last.
Field = namedtuple("Field", "name new_line shape")
Number = namedtuple("Number", "syntax low high step decimals at_least at_most")
Text = namedtuple("Text", "letters length longest")
Repeat = namedtuple("Repeat", "length item")
Row = namedtuple("Row", "fields")

FIELDS = [
    Field("n", False,
          Number(INTEGER, "1", "2", "1", None, None, None)),
    Field("targets", False,
          Repeat("n", Row([
        Field("chance", False,
              Number(RATIONAL, "0", "1", "1/4", None, None, None)),
        Field("points", False,
              Number(INTEGER, "1", "4", "1", None, None, None)),
    ]))),
]

# With no MAX_CASES a file is one case. UNTIL is the line after the last case,
# "" for the end of the file, or None if a count comes first.
MAX_CASES = 3
UNTIL = None

TEXT = sys.stdin.buffer.read().decode("utf-8", "replace")
WORDS = deque(TEXT.split())
LIMITS = {}


def require(condition, message):
    if not condition:
        print(message, file=sys.stderr)
        sys.exit(43)


def evaluate(expression, known):
    stack = []
    for step in expression.split():
        if step in OPERATORS:
            right = stack.pop()
            require(right or "/" not in step, "a limit divides by zero")
            stack.append(OPERATORS[step](stack.pop(), right))
        else:
            stack.append(int(step) if step.isdigit() else known[step])
    return stack[0]


def length(expression, known):
    count = evaluate(expression, known)
    require(0 <= count <= MAX_LIST, f"a length of {count} is out of range")
    return int(count)


def number(name, shape, word, known):
    shown = f"{name} = {word[:40]!a}"
    syntax = shape.syntax
    if shape.decimals is not None:
        places = rf"\.[0-9]{{{shape.decimals}}}" if shape.decimals else ""
        syntax = r"(?!-[0.]*$)-?(0|[1-9][0-9]*)" + places
    require(len(word) <= MAX_CHARACTERS, f"{shown} is too long")
    require(re.fullmatch(syntax, word), f"{shown} is badly written")
    value = int(word) if syntax == INTEGER else Fraction(word)
    if shape not in LIMITS:
        LIMITS[shape] = [int(limit) if "/" not in limit else Fraction(limit)
                         for limit in (shape.low, shape.high, shape.step)]
    low, high, step = LIMITS[shape]
    require(step == 0 or (value - low) % step == 0,
            f"{shown} is not {low} plus a multiple of {step}")
    if shape.at_least:
        low = max(low, evaluate(shape.at_least, known))
    if shape.at_most:
        high = min(high, evaluate(shape.at_most, known))
    require(low <= value <= high, f"{shown} is not in {low}..{high}")
    return value


def take(name):
    require(WORDS, f"{name} is missing")
    return WORDS.popleft()


def read(name, shape, known):
    """Returns the value, and its text as it must be written."""
    if isinstance(shape, Number):
        word = take(name)
        return number(name, shape, word, known), word
    if isinstance(shape, Text):
        wanted = length(shape.length, known) if shape.length else None
        word = "" if wanted == 0 else take(name)
        require(set(word) <= set(shape.letters), f"{name} has a bad character")
        require(len(word) == wanted or not wanted and len(word) <= shape.longest,
                f"{name} has the wrong length")
        return word, word
    if isinstance(shape, Repeat):
        items = [read(name, shape.item, known)
                 for _ in range(length(shape.length, known))]
        return items, " ".join(text for _, text in items if text)
    row, line = dict(known), ""
    for field in shape.fields:
        row[field.name], text = read(field.name, field.shape, row)
        gap = "\n" if field.new_line else " "
        line += gap + text if line and text else text
    return row, line


def case():
    """Reads one case, and returns its text as it must be written."""
    values, lines, open_line = {}, [], False
    for name, new_line, shape in FIELDS:
        value, text = read(name, shape, values)
        if isinstance(shape, Repeat) and not isinstance(shape.item, Number):
            lines += [line for _, line in value]
        elif isinstance(shape, Number) and open_line and not new_line:
            lines[-1] += " " + text
        else:
            lines.append(text)
        values[name], open_line = value, isinstance(shape, Number)
    return "\n".join(lines) + "\n"


def at_last_line():
    last = UNTIL.split()
    return [WORDS[i] for i in range(min(len(last), len(WORDS)))] == last


def whole_file():
    if MAX_CASES is None:
        return case()
    if UNTIL is None:
        word = take("the number of cases")
        limits = Number(INTEGER, "1", str(MAX_CASES), "1", None, None, None)
        count = number("the number of cases", limits, word, {})
        return word + "\n" + "".join(case() for _ in range(count))
    cases = []
    while WORDS and not (UNTIL and at_last_line()) and len(cases) <= MAX_CASES:
        cases.append(case())
    require(1 <= len(cases) <= MAX_CASES, f"it must have 1 to {MAX_CASES} cases")
    return "".join(cases) + (UNTIL + "\n" if UNTIL else "")


require(whole_file() == TEXT, "a space, a line break or a word is out of place")
sys.exit(42)
