import math
import os
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction

import numpy
import pytest

import trueodds
from trueodds import Refused, _engine


def kakao():
    return trueodds.problem("hey-kakao")


def wait_in_doubles(target):
    rolls = [0.0] * 6
    for _ in range(target):
        rolls.append(1 + sum(rolls[-6:]) / 6)
    return rolls[-1]


def test_inputs_of_every_kind(examples):
    tennis = trueodds.problem(examples / "Tennis.java")
    assert tennis.solve(p=Fraction(2, 3)) == tennis.solve(p="2/3") == Fraction(208, 243)
    assert tennis.solve(p=0.1) == tennis.solve(p=Fraction(0.1)) != tennis.solve(p="0.1")
    assert trueodds.problem(examples / "Sushi.java").solve(plates=numpy.array([1, 1, 1])) == 5.5
    assert trueodds.problem(examples / "Sugoroku.java").solve(n=3, m=1, traps=[1]) == math.inf
    with pytest.raises(Refused, match="out of range"):
        tennis.solve(p=2)
    with pytest.raises(Refused, match="not a finite number"):
        tennis.solve(p=math.nan)
    with pytest.raises(Refused, match="unknown problem"):
        trueodds.problem("nothing")


def test_a_fraction_of_any_length():
    answer = kakao().solve(a=1, d=1, k=1)
    assert answer.denominator > 10**100_000
    low, high = kakao().bounds(a=1, d=1, k=1, digits=20)
    assert low <= answer <= high <= low + Fraction(1, 10**20)
    assert kakao().residue(998244353, a=1, d=1, k=1) == (
        answer.numerator * pow(answer.denominator, -1, 998244353) % 998244353
    )


def test_other_questions(examples):
    tennis = trueodds.problem(examples / "Tennis.java")
    assert tennis.variance().solve(p="1/2") == Fraction(1, 4)
    assert tennis.quantile(0.9).solve(p="1/2") == 1
    assert tennis.distribution(p="2/3") == {0: Fraction(35, 243), 1: Fraction(208, 243)}
    assert tennis.formula("p").denominator == [1, -2, 2]
    assert tennis.find("p", "1/2").lower == Fraction(1, 2)
    assert trueodds.problem(examples / "Streak.java").long_run().solve(c="1/2") == Fraction(2, 3)
    assert trueodds.problem(examples / "Shuffle.java").distribution(n=2)["[2, 1]"] == 0.5
    page = trueodds.problem(examples / "Pity.java").distribution(copies=1, up_to=3)._repr_html_()
    assert "&lt;svg" in page and "beyond" in page


def test_a_file_that_changes_is_loaded_again(tmp_path):
    for sides in (2, 3):
        (tmp_path / "m.prism").write_text(
            f"dtmc module m s:[0..1]; [] s=0 -> 1/{sides}:(s'=1) + 1-1/{sides}:true; endmodule"
        )
        assert trueodds.problem(tmp_path / "m.prism").property("T=? [ F s=1 ]").solve() == sides


def test_verdicts_on_functions(examples):
    rolls = trueodds.problem(examples / "rolls.py").tolerance(1e-9, error="relative")
    assert rolls.certify(lambda target: numpy.float64(wait_in_doubles(target)), target=range(1, 41))
    assert rolls.judge(wait_in_doubles, target="1..30", stress=5)

    def flawed(target):
        return {3: math.nan, 5: numpy.float32(wait_in_doubles(5)), 9: "9"}.get(
            target, wait_in_doubles(target) * (target - 7) / (target - 7)
        )

    result = rolls.certify(flawed, target=list(range(1, 11)))
    assert (bool(result), result.inputs, result.failures) == (False, 10, 4)
    assert sorted(each["target"] for each in result.failing) == [3, 5, 7, 9]
    # The answer for 5 is (7/6)^4.
    assert "1.8526234567" in repr(result) and "ZeroDivisionError" in repr(result)
    assert "FAILED" in result._repr_html_()
    assert rolls.judge(flawed, target=range(1, 11)).failures == 4


def test_a_function_may_ask_a_question_itself():
    assert kakao().certify(lambda **inputs: kakao().solve(**inputs), a=1, d=50, k=[50, 60])


def test_ctrl_c_and_a_dead_jvm_leave_the_interpreter_usable(examples):
    # A job that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sushi = trueodds.problem(examples / "Sushi.java")
    threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        sushi.solve(plates=[3] * 300)
    assert sushi.solve(plates=[3]) == 3
    threading.Timer(1, lambda: [jvm.kill() for jvm in list(_engine._all)]).start()
    with pytest.raises(Refused, match="died"):
        sushi.solve(plates=[3] * 300)
    assert sushi.solve(plates=[2]) == 2


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        text=True,
        env={**os.environ, **environment},
    )


def test_a_full_heap_is_an_exception(examples):
    assert (
        python(
            "-c",
            f"""
import trueodds
sushi = trueodds.problem({str(examples / "Sushi.java")!r})
try:
    sushi.solve(plates=[3] * 300)
except trueodds.Refused as refusal:
    print("heap" in str(refusal), sushi.solve(plates=[2]))
""",
            TRUEODDS_OPTS="-Xmx100m",
        ).stdout
        == "True 2\n"
    )


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="reads /proc")
def test_nothing_outlives_python():
    jvm = python(
        "-c",
        "import os, trueodds; trueodds.problem('hey-kakao'); "
        "print(*(each.pid for each in trueodds._engine._all), flush=True); "
        "os.kill(os.getpid(), 9)",
    ).stdout.strip()
    status = f"/proc/{int(jvm)}/cmdline"
    for _ in range(200):
        if not os.path.exists(status) or not open(status).read():
            return
        time.sleep(0.05)
    pytest.fail("the JVM is still running")


def test_the_command_line(examples, tmp_path):
    model = str(examples / "rolls.py")
    assert python("-m", "trueodds", "solve", model, "6", "--fraction").stdout == "16807/7776\n"
    assert python("-m", "trueodds", "verify", "dice-gamble").returncode == 0
    broken = tmp_path / "broken.py"
    broken.write_text((examples / "rolls.py").read_text().replace("roll(6)", "roll(6) // print()"))
    run = python("-m", "trueodds", "solve", str(broken), "6")
    assert run.returncode == 2 and "TypeError" in run.stderr and "line 20, in step" in run.stderr
    run = python("-m", "trueodds", "verify", JAVA_HOME=str(tmp_path))
    assert run.returncode == 2 and run.stderr.startswith("trueodds: Java 17 or later is needed")
