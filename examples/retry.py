"""A solution of Retry.java, for --stream. It has a fault at p = 1."""
import sys


def requests(p: float, tries: int) -> float:
    return (1 - p**tries) / (1 - p) if p < 1 else 1.0


for line in sys.stdin:
    chance, most = line.split()
    print(requests(float(chance), int(most)))
