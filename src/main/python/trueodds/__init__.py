"""Exact answers to probability problems, and verdicts on the functions that compute them."""

from ._declare import Length, Range
from ._enumerate import distribution
from ._errors import Refused
from ._play import Play
from ._problem import Problem, problem
from ._results import Bracket, Distribution, Formula, Verdict

__all__ = [
    "Bracket",
    "Distribution",
    "Formula",
    "Length",
    "Play",
    "Problem",
    "Range",
    "Refused",
    "Verdict",
    "distribution",
    "problem",
]
