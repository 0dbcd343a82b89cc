"""Writes answers.txt: counts and members at edge and drawn parameters, according to sympy.

    python3 plausible-families/tests/oracle/ask_sympy.py

Where sympy has no generator for a family, its members are filtered from one that sympy has, by the
textbook definition, and then sorted. Nothing here shares a method with the Rust kernels.
"""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import sympy
from sympy import binomial, factorint, isprime
from sympy.combinatorics import Permutation
from sympy.combinatorics.partitions import RGS_enum, RGS_unrank
from sympy.functions.combinatorial.numbers import partition, totient
from sympy.utilities import iterables

DICE = random.Random(6)
Lines = Iterator[str]


def words(*items: object) -> str:
    return " ".join(map(str, items))


def count(family: str, params: Sequence[int], answer: object) -> str:
    return words("count", family, *params, "=", answer)


def at(family: str, params: Sequence[int], rank: int, member: object) -> str:
    return words("at", family, *params, rank, "=", member)


def ranks(total: int) -> list[int]:
    drawn = [DICE.randrange(total) for _ in range(3)] if total else []
    return sorted({rank for rank in (0, 1, total - 1, *drawn) if 0 <= rank < total})


def prefix(family: str, params: Sequence[int], members: Sequence[object]) -> Lines:
    return (at(family, params, rank, members[rank]) for rank in ranks(len(members)))


def listed(family: str, params: Sequence[int], members: Sequence[object]) -> Lines:
    yield count(family, params, len(members))
    yield from prefix(family, params, members)


def in_order(members: Iterable[Iterable[int]]) -> list[list[int]]:
    return sorted(map(list, members))


def partitions(n: int) -> list[list[int]]:
    return in_order(parts[::-1] for parts in iterables.ordered_partitions(n))


def is_baxter(p: Sequence[int]) -> bool:
    return not any(
        p[j + 1] < p[i] < p[k] < p[j] or p[j] < p[k] < p[i] < p[j + 1]
        for j in range(len(p) - 1)
        for i in range(j)
        for k in range(j + 2, len(p))
    )


def permutations() -> Lines:
    for n in (0, 1, 2, 5, 20, 21, 25, DICE.randrange(30, 70)):
        total = int(sympy.factorial(n))
        yield count("Permutations", [n], total)
        for rank in ranks(total):
            images = Permutation.unrank_lex(n, rank).array_form
            yield at("Permutations", [n], rank, [image + 1 for image in images])
    for n in (0, 1, 4, 6, 8):
        everyone = itertools.permutations(range(1, n + 1))
        yield from listed("BaxterPermutations", [n], in_order(filter(is_baxter, everyone)))
    for n in (10, DICE.randrange(20, 100)):
        terms = (sympy.prod(binomial(n + 1, k + i) for i in range(3)) for k in range(n))
        yield count("BaxterPermutations", [n], sum(terms) / (binomial(n + 1, 1) * binomial(n + 1, 2)))


def selections() -> Lines:
    for n, k in ((0, 0), (0, 1), (5, 0), (5, 5), (5, 6), (16, 7), (40, 1), (200, 2)):
        yield from listed("Combinations", [n, k], in_order(iterables.subsets(range(1, n + 1), k)))
    for n, k in ((200, 100), (10**9, 3), (10**9, 10**9 - 2)):
        yield count("Combinations", [n, k], binomial(n, k))
    for n in (0, 1, 3, 12):
        yield from listed("Subsets", [n], in_order(iterables.subsets(range(1, n + 1))))
        orders = (order for p in partitions(n) for order in iterables.multiset_permutations(p))
        yield from listed("Compositions", [n], in_order(orders))


def skew_partitions(n: int) -> list[list[list[int]]]:
    def is_tight(outer: list[int], inner: list[int]) -> bool:
        starts = inner + [0] * (len(outer) - len(inner))
        columns = {column for start, end in zip(starts, outer) for column in range(start, end)}
        rows_filled = len(inner) <= len(outer) and all(a < b for a, b in zip(starts, outer))
        return rows_filled and columns == set(range(max(outer, default=0)))

    pairs = (
        [outer, inner]
        for cut in range(n * (n - 1) // 2 + 1)
        for outer in partitions(n + cut)
        for inner in partitions(cut)
    )
    return sorted(pair for pair in pairs if is_tight(*pair))


def blocks_of(growth: Sequence[int]) -> list[list[int]]:
    labels = range(max(growth, default=-1) + 1)
    return [[place + 1 for place, at in enumerate(growth) if at == label] for label in labels]


def all_partitions() -> Lines:
    for n in (0, 1, 5, DICE.randrange(20, 35)):
        yield from listed("IntegerPartitions", [n], partitions(n))
    for n in (100, 1000, DICE.randrange(400, 900)):
        yield count("IntegerPartitions", [n], partition(n))
    for n in range(7):
        yield from listed("SkewPartitions", [n], skew_partitions(n))
    for n in (0, 1, 4, 8):
        growths = [growth[:] for _, growth in iterables._set_partitions(n)] if n else [[]]
        yield from listed("SetPartitions", [n], [blocks_of(growth) for growth in sorted(growths)])
    for n in (26, DICE.randrange(30, 60)):
        yield count("SetPartitions", [n], RGS_enum(n))
        for rank in ranks(int(RGS_enum(n))):
            yield at("SetPartitions", [n], rank, blocks_of(RGS_unrank(rank, n)))
    yield count("SetPartitions", [200], sympy.bell(200))


def trees(n: int) -> list[tuple[str, str]]:
    """Each tree as its preorder word and its printed form."""
    return [
        (f"1{left[0]}{right[0]}", f"[{left[1]}, {right[1]}]")
        for size in range(n)
        for left in trees(size)
        for right in trees(n - 1 - size)
    ] or [("0", ".")]


def catalan_objects() -> Lines:
    for n in (0, 1, 3, 8):
        steps = iterables.multiset_permutations([0, 1] * n)
        above = (s for s in steps if all(2 * sum(s[:i]) >= i for i in range(2 * n)))
        yield from listed("DyckPaths", [n], in_order(above))
        yield from listed("BinaryTrees", [n], [shown for _, shown in sorted(trees(n))])
    for family in ("DyckPaths", "BinaryTrees"):
        n = DICE.randrange(40, 200)
        yield count(family, [n], sympy.catalan(n))


def diagrams() -> Lines:
    for n in (0, 1, 4, 8):
        growths = [growth[:] for _, growth in iterables._set_partitions(n)] if n else [[]]
        standard = [
            rows
            for rows in map(blocks_of, sorted(growths))
            if all(len(a) >= len(b) and all(map(int.__lt__, a, b)) for a, b in zip(rows, rows[1:]))
        ]
        yield from listed("StandardTableaux", [n], standard)
    n = DICE.randrange(30, 90)
    pairings = (binomial(n, 2 * k) * sympy.factorial2(2 * k - 1) for k in range(n // 2 + 1))
    yield count("StandardTableaux", [n], sum(pairings))
    for a, b, c in ((0, 0, 0), (0, 2, 2), (2, 0, 2), (2, 2, 0), (1, 1, 9), (2, 4, 3), (4, 2, 3), (3, 3, 4)):
        rows = [row[::-1] for row in in_order(iterables.subsets(range(c + 1), b, repetition=True))]
        stacks = map(list, itertools.product(rows, repeat=a))
        falling = (s for s in stacks if all(all(map(int.__ge__, x, y)) for x, y in zip(s, s[1:])))
        yield from listed("BoxedPlanePartitions", [a, b, c], sorted(falling))
    for box in ([7, 7, 7], [DICE.randrange(1, 20) for _ in range(3)], [1, 30, 200]):
        cells = itertools.product(*(range(1, side + 1) for side in box))
        factors = (sympy.Rational(sum(cell) - 1, sum(cell) - 2) for cell in cells)
        yield count("BoxedPlanePartitions", box, sympy.prod(factors))


def cyclic_words() -> Lines:
    for n, k in ((1, 0), (1, 1), (1, 5), (2, 4), (6, 1), (6, 3), (7, 3), (12, 2)):
        yield from listed("Necklaces", [n, k], in_order(iterables.necklaces(n, k)))
        yield from listed("Bracelets", [n, k], in_order(iterables.bracelets(n, k)))
    for n, k in ((60, 2), (DICE.randrange(20, 90), DICE.randrange(3, 9))):
        yield count("Necklaces", [n, k], sum(totient(d) * k ** (n // d) for d in sympy.divisors(n)) / n)


def numbers() -> Lines:
    factored = {n: factorint(n) for n in range(1, 20_000)}

    def where(family: str, params: Sequence[int], test: Callable[[int], bool]) -> Lines:
        return prefix(family, params, list(filter(test, factored)))

    for rank in (0, 1, 9_999, 10_000, DICE.randrange(50_000, 100_000)):
        yield at("Primes", [], rank, sympy.prime(rank + 1))
    yield from where("TwinPrimes", [], lambda n: isprime(n) and isprime(n + 2))
    for gap in (0, 1, 3, 4, 7, 30, 1000):
        yield from where("PrimePairs", [gap], lambda n: isprime(n) and isprime(n + gap))
    for k in (0, 1, 2, 3, 4, 7, 100):
        yield from where("SmoothNumbers", [k], lambda n: all(p <= k for p in factored[n]))
    for k in (1, 2, 3, 5, 70):
        yield from where("KFreeIntegers", [k], lambda n: all(e < k for e in factored[n].values()))
    for k in (0, 1, 2, 3, 9):
        yield from where("KAlmostPrimes", [k], lambda n: sum(factored[n].values()) == k)
    for rank in (0, 1, 2, 93, 94, DICE.randrange(200, 900)):
        yield at("FibonacciNumbers", [], rank, sympy.fibonacci(rank))
    for rank in range(50):
        yield at("MersenneExponents", [], rank, sympy.mersenne_prime_exponent(rank + 1))


def main() -> None:
    topics = (permutations, selections, all_partitions, catalan_objects, diagrams, cyclic_words, numbers)
    lines = [f"# Written by ask_sympy.py, with sympy {sympy.__version__}."]
    lines += [line for topic in topics for line in topic()]
    Path(__file__).with_name("answers.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
