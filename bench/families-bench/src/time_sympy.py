"""Times sympy on the ranks that follow the family and its size on the command line.

Prints the seconds for one unrank, the seconds for one rank, and then each member.
"""

import sys
import time
from collections.abc import Callable

from sympy.combinatorics import Permutation
from sympy.combinatorics.partitions import RGS_rank, RGS_unrank

ROUNDS = 5
LEAST_SECONDS = 0.05


def fastest(work: Callable[[], list]) -> float:
    """The time for one item, in the best of several rounds."""
    times = []
    for _ in range(ROUNDS):
        start, items = time.perf_counter(), 0
        while time.perf_counter() - start < LEAST_SECONDS:
            items += len(work())
        times.append((time.perf_counter() - start) / items)
    return min(times)


def main() -> None:
    sys.set_int_max_str_digits(0)
    family, n, ranks = sys.argv[1], int(sys.argv[2]), [int(word) for word in sys.argv[3:]]
    if family == "Permutations":
        unrank = lambda rank: Permutation.unrank_lex(n, rank)
        members = [unrank(rank).array_form for rank in ranks]
        shown = [[image + 1 for image in images] for images in members]
        # A Permutation keeps its rank, so each is made anew, by the constructor that checks nothing.
        rank_of = lambda images: Permutation._af_new(images).rank()
    else:
        unrank, rank_of = lambda rank: RGS_unrank(rank, n), RGS_rank
        members = [unrank(rank) for rank in ranks]
        shown = [
            [[i + 1 for i in range(n) if growth[i] == block] for block in range(max(growth) + 1)]
            for growth in members
        ]
    print(fastest(lambda: [unrank(rank) for rank in ranks]))
    print(fastest(lambda: [rank_of(member) for member in members]))
    print(*shown, sep="\n")


main()
