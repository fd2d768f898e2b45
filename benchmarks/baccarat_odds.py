"""An exact solve of every bet, against six nested numba loops that only count the outcomes."""

from benchmarks.baccarat_plain import TIE, cards_by_value, six_nested_loops
from benchmarks.timing import best_seconds, print_ratio
from simulation.baccarat.odds import exact_odds

DECKS = 8
SOLVES = 100


def main() -> None:
    counts = cards_by_value(DECKS)
    if six_nested_loops(counts)[TIE] != exact_odds(DECKS).ways.tie:
        raise SystemExit("The two solvers disagree.")
    plain, fast = best_seconds(
        lambda: [six_nested_loops(counts) for _ in range(SOLVES)],
        lambda: [exact_odds(DECKS) for _ in range(SOLVES)],
    )
    print(f"Six nested loops: {plain / SOLVES * 1e6:,.0f} µs a solve")
    print(f"Rollbook: {fast / SOLVES * 1e6:,.0f} µs a solve")
    print_ratio("Exact solve", plain / fast, target=20)


if __name__ == "__main__":
    main()
