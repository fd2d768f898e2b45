"""Keeping a chart to a bounded number of points."""


def even_ends(count: int, most: int) -> list[int]:
    """Cut `count` things into at most `most` nearly equal runs, and say where each ends."""
    runs = min(count, most)
    return [count * run // runs for run in range(1, runs + 1)]
