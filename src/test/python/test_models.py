import itertools
import random
import traceback
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

import numpy
import pytest

import trueodds
from trueodds import Range, Refused


def stepping(step, start=0, **members):
    return trueodds.problem(
        dataclass(frozen=True)(
            type(
                "Game",
                (),
                {
                    "start": lambda self, play: start,
                    "step": lambda self, state, play: step(state, play),
                    **members,
                },
            )
        )
    )


@dataclass(frozen=True)
class Pig:
    goal: Annotated[int, Range(1, 100)]

    def start(self, play):
        return True, 0, 0, 0

    def step(self, turn, play):
        first, mine, theirs, total = turn
        if total and (play.maximize if first else play.minimize)("roll", "hold") == "hold":
            return not first, theirs, mine + total, 0
        die = play.roll(6)
        if die == 1:
            return not first, theirs, mine, 0
        return play.end(first) if mine + total + die >= self.goal else (*turn[:3], total + die)


@dataclass(frozen=True)
class Two:
    sides: int

    def run(self, play):
        return play.roll(self.sides) + play.roll(self.sides)


def test_decisions_in_cycles():
    """Neller and Presser's value."""
    assert trueodds.problem(Pig).solve(goal=10) == Fraction(7776, 10961)


def test_each_kind_of_draw():
    assert stepping(lambda _, play: play.end(sum(play.pool(4, 6)[:3]))).solve() == Fraction(
        15869, 1296
    )
    assert (
        stepping(lambda _, play: play.end(play.sum(2, 6))).distribution()
        == stepping(lambda _, play: play.end(play.draw(Two(6)))).distribution()
        == {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
    )
    assert stepping(
        lambda _, play: play.end(play.weighted([Fraction(1, 2), 0, 1]))
    ).solve() == Fraction(4, 3)
    assert stepping(
        lambda _, play: play.discard() if (die := play.pick([1, 2, 6])) == 2 else play.end(die)
    ).solve() == Fraction(7, 2)


def test_quantities_lists_and_conditions():
    @dataclass(frozen=True)
    class Shop:
        prices: Annotated[list[int], Range(1, 9)]
        luck: Fraction
        quantities = ("spent", "items")

        def __post_init__(self):
            if self.luck > 1:
                raise ValueError("too lucky")

        def start(self, play):
            play.reward("items", self.luck)
            return play.end(play.minimize(self.prices))

        step = None

    shop = trueodds.problem(Shop)
    assert shop.solve(prices=[4, 2, 3], luck=1) == 2
    assert shop.optimize("spent").quantity("items").solve(prices=[4], luck="1/3") == Fraction(1, 3)
    assert (
        shop.certify(lambda prices, luck: min(prices), prices=[[1, 2], [5, 3]], luck=0).inputs == 2
    )
    with pytest.raises(Refused, match="too lucky"):
        shop.solve(prices=[1], luck=2)
    with pytest.raises(Refused, match="not available for a model in Python"):
        shop.formula("luck", prices=[1])


def test_equal_states_of_different_types_are_apart():
    def step(state, play):
        return (
            play.pick([(1,), (True,), (1.0,)]) if state == 0 else play.end(type(state[0]) is bool)
        )

    assert stepping(step).solve() == Fraction(1, 3)


def test_states_that_hold_more_than_their_attributes_are_apart():
    class Score(int):
        pass

    def step(state, play):
        return play.end(int(state)) if state else Score(play.roll(2))

    assert stepping(step).solve() == Fraction(3, 2)


def test_numpys_numbers_are_numbers():
    assert stepping(lambda _, play: play.end(play.maximize(numpy.int64(1), 5) == 3)).solve() == 1
    coin = stepping(lambda _, play: play.end(play.pick(numpy.arange(4)) == 3))
    assert coin.solve() == Fraction(1, 4)


def test_the_long_run_counts_steps():
    """State 1 is entered with chance 1/2 and left with 1/3, so it has 3/5 of the steps."""

    def step(state, play):
        play.reward(state)
        return 1 - state if play.chance(1, 2 + state) else state

    assert stepping(step).long_run().solve() == Fraction(3, 5)


def test_nothing_is_remembered():
    sides = [2]
    game = stepping(lambda _, play: play.end(play.draw(Two(sides[0]))))
    assert game.solve() == 3
    sides[0] = 3
    assert game.solve() == 4


@dataclass(unsafe_hash=True)
class Box:
    items: list = field(compare=False)


def swallowing(state, play):
    try:
        play.chance(0.5)
    except BaseException:
        pass
    return play.end()


CALLS = itertools.count()
NUMPYS = numpy.random.default_rng()


@pytest.mark.parametrize(
    "step, start, words",
    [
        (lambda state, play: [1], 0, "hashable"),
        (
            lambda state, play: play.end(len(state.items)) if not state.items.clear() else 0,
            Box([1]),
            "in place",
        ),
        (lambda state, play: play.end(next(CALLS)), 0, "does not repeat"),
        (lambda state, play: play.end(random.random() < 1e-9), 0, "random module"),
        (lambda state, play: play.end(play.chance(0.5)), 0, "is a float"),
        (lambda state, play: play.end(play.weighted(0.5, 0.5)), 0, "is a float"),
        (lambda state, play: play.end(NUMPYS.random() < 1e-9), 0, "NumPy"),
        (lambda state, play: play.end(random.Random().random() < 1e-9), 0, "a new random"),
        (lambda state, play: play.end(numpy.random.default_rng().random() < 1e-9), 0, "entropy"),
        (lambda state, play: play.end(play.pick({10: 2, 40: 1})), 0, "takes a sequence"),
        (swallowing, 0, "is a float"),
        (lambda state, play: None, 0, "must return a state"),
        (
            lambda state, play: play.end(all(play.roll(2) == 1 for _ in itertools.count())),
            0,
            "without end",
        ),
        (lambda state, play: play.end(play.highest(1, None)), 0, "pools"),
    ],
)
def test_mistakes_are_refused(step, start, words):
    with pytest.raises(Refused, match=words):
        stepping(step, start).solve()


def test_the_users_traceback_is_kept():
    def divide(state, play):
        return play.end(1 // (play.roll(2) - 2))

    with pytest.raises(Refused) as caught:
        stepping(divide).solve()
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "divide"


JAVA = """import dev.trueodds.model.*;
record Table(@Range(min = 0, max = 99) int game) implements Model<Integer> {
  static final int[][][] GAMES = %s;
  public Integer start(Play play) { return 0; }
  public Integer step(Integer state, Play play) {
    int[] row = GAMES[game][state];
    play.reward(row[0]);
    int side = play.weighted(row[1], row[2]);
    if (row[3] != 0) side += row[3] > 0 ? play.maximize(0, 1) : play.minimize(0, 1);
    play.reward(side);
    return play.chance(1, row[4]) ? play.end(state) : Integer.valueOf(row[5 + side]);
  }
}"""


def test_random_games_agree_with_java(tmp_path):
    chance = random.Random(1)
    games = [
        [
            [
                chance.randint(-3, 3),
                chance.randint(0, 3),
                chance.randint(1, 3),
                chance.randint(-1, 1),
                chance.randint(1, 9),
                *(chance.randrange(size) for _ in range(3)),
            ]
            for _ in range(size)
        ]
        for size in [chance.randint(1, 8) for _ in range(40)]
    ]
    (tmp_path / "Table.java").write_text(JAVA % str(games).replace("[", "{").replace("]", "}"))
    java = trueodds.problem(tmp_path / "Table.java")
    for game, rows in enumerate(games):

        def step(state, play):
            row = rows[state]
            play.reward(row[0])
            side = play.weighted(row[1], row[2])
            if row[3]:
                side += play.maximize(0, 1) if row[3] > 0 else play.minimize(0, 1)
            play.reward(side)
            return play.end(state) if play.chance(1, row[4]) else row[5 + side]

        assert stepping(step).solve() == java.solve(game=game)
        if not any(row[3] for row in rows):
            assert stepping(step).variance().solve() == java.variance().solve(game=game)
