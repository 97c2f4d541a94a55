import math
import os
import random
import time
from fractions import Fraction
from random import random as unit, shuffle

import numpy
import pytest

from trueodds import Refused, distribution

OWN = random.Random(5)
TWINS = random.Random(42), random.Random(42)
NUMPYS = numpy.random.default_rng(1)


def biased(cards):
    for i in range(3):
        j = random.randrange(3)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def test_shuffles():
    assert [chance * 27 for chance in distribution(biased, [1, 2, 3]).values()] == [
        4,
        5,
        5,
        5,
        4,
        4,
    ]
    assert set(distribution(lambda cards: shuffle(cards) or cards, [1, 2, 3]).values()) == {
        Fraction(1, 6)
    }
    assert (
        "[1, 3, 2]" not in (page := distribution(biased, [1, 2, 3])._repr_html_())
        and "(1, 3, 2)" in page
    )


@pytest.mark.parametrize(
    "function, chance",
    [
        (lambda: random.randint(1, 6) + OWN.randint(1, 6) == 7, Fraction(1, 6)),
        (lambda: random.Random(3).choice("abc") == "a", Fraction(1, 3)),
        (lambda: random.choices("ab", weights=[1, 2], k=2) == ["b", "b"], Fraction(4, 9)),
        (lambda: random.choices("ab", cum_weights=[1, 3]) == ["a"], Fraction(1, 3)),
        (lambda: set(random.sample(range(52), 2)) <= {0, 1, 2, 3}, Fraction(1, 221)),
        (lambda: unit() < 0.1, Fraction(900719925474100, 2**53)),
        (lambda: int(8 * random.random()) == 3, Fraction(1, 8)),
        (lambda: 1 > random.uniform(0, 4), Fraction(1, 4)),
        (lambda: isinstance(u := unit(), float) and u < 0.25, Fraction(1, 4)),
        (lambda: random.choices("ab", numpy.float32([1, 3])) == ["a"], Fraction(1, 4)),
        (lambda: TWINS[0].randint(1, 6) == random.Random().randint(1, 6), Fraction(1, 6)),
        (lambda: math.ceil(-unit() * 4) == 0, Fraction(1, 4)),
    ],
)
def test_draws_are_exact(function, chance):
    before = random.getstate()
    assert distribution(function)[True] == chance
    assert random.getstate() == before and isinstance(unit(), float)


class Low(random.Random):
    def random(self):
        return super().random() / 2


def until_six():
    while random.randint(1, 6) != 6:
        pass


def hidden(draw=random.random):
    return draw() < 1e-9


@pytest.mark.parametrize(
    "function, words",
    [
        (until_six, "never end.*step.*--samples"),
        (lambda: random.gauss(0, 1) > 0, "random.gauss"),
        (lambda: unit() + unit() < 1, "scaled"),
        (lambda: math.log(unit()) < 0, "scaled"),
        (unit, "random"),
        (lambda: unit(), "scaled"),
        (lambda: numpy.random.randint(2), "NumPy"),
        (lambda: numpy.random.default_rng(1).integers(2), "NumPy"),
        (lambda: NUMPYS.random() < 1e-9, "NumPy"),
        (hidden, "random module"),
        (lambda: os.urandom(4) == b"rare", "entropy"),
        (lambda draw=random.SystemRandom().random: draw() < 1e-9, "entropy"),
        (lambda: TWINS[0].randint(1, 6) == TWINS[1].randint(1, 6), "one seed"),
        (lambda: Low().choices("ab"), "of your own"),
        (lambda: {"rolled": random.randint(1, 2)}, "no outcome"),
        (lambda: math.nan, "no outcome"),
        (time.perf_counter_ns, "does not repeat"),
        (lambda: random.sample(range(52), 13), "paths"),
        (lambda: [random.Random(1).randint(1, 2) for _ in "ab"], "seeded twice"),
    ],
)
def test_what_cannot_be_enumerated_is_named(function, words):
    with pytest.raises(Refused, match=words):
        distribution(function)
