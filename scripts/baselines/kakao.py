"""Hey Kakao in Python: as a `stream`, to `certify` as a function, or to time a `tiny` question."""
import sys
import timeit


def minutes(a: int, d: int, k: int) -> float:
    total, playing, win = float(a), 1.0, d / 100
    while win < 1:
        playing *= 1 - win
        total += a * playing
        win *= 1 + k / 100
    return total


if sys.argv[1] == "stream":
    for line in sys.stdin:
        print(minutes(*map(int, line.split())))
else:
    import trueodds

    kakao = trueodds.problem("hey-kakao")
    if sys.argv[1] == "certify":
        print(kakao.certify(minutes))
    else:
        print(sorted(timeit.repeat(lambda: kakao.solve(a=1, d=50, k=50), number=1, repeat=21))[10])
