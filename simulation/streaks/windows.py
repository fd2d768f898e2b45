"""The chance of a hot window: `hits` successes within some `window` consecutive trials."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from simulation.errors import InputError
from simulation.streaks import count_chain, naus, position_chain
from simulation.streaks.checks import check_chance, check_count
from simulation.streaks.runs import run_chance


class Method(StrEnum):
    AUTO = "auto"
    EXACT = "exact"
    NAUS = "naus"
    CHAIN = "chain"
    SIMULATE = "simulate"


class MethodUnsuitedError(InputError):
    """The question is sound, but this method cannot answer it. The message names one that can."""


@dataclass(frozen=True)
class WindowQuestion:
    hits: int
    window: int
    trials: int
    p: float

    def __post_init__(self) -> None:
        check_count("number of hits", self.hits)
        check_count("window", self.window)
        check_count("number of trials", self.trials, least=0)
        check_chance(self.p)

    @property
    def span(self) -> int:
        """The window in effect: one longer than the trials simply holds them all."""
        return min(self.window, self.trials)

    @property
    def settled(self) -> float | None:
        """0 or 1 where the answer needs no method."""
        if self.hits > self.span or self.p == 0:
            return 0.0
        return 1.0 if self.p == 1 else None


@dataclass(frozen=True)
class WindowChance:
    probability: float
    method: Method


def exact_chance(question: WindowQuestion) -> float:
    hits, span, trials, p = question.hits, question.span, question.trials, question.p
    if question.settled is not None:
        return question.settled
    if hits == 1:
        return -math.expm1(trials * math.log1p(-p))
    if hits == span:
        return run_chance(hits, trials, p)
    _check_span(span)
    if trials <= 2 * span:
        return naus.within_two_windows(hits, span, trials, p)
    if not position_chain.fits(hits, span, trials):
        raise MethodUnsuitedError(
            "The exact method would need too many states here. Use Naus's approximation."
        )
    return float(position_chain.chances(hits, span, np.array([trials]), p)[0])


def naus_chance(question: WindowQuestion) -> float:
    if question.settled is not None:
        return question.settled
    _check_span(question.span)
    if question.trials < 2 * question.span:
        raise MethodUnsuitedError(
            "Naus's approximation is poor with fewer trials than two windows. Use the exact method."
        )
    lengths = np.array([question.trials])
    return float(naus.chances(question.hits, question.span, lengths, question.p)[0])


def chain_on_count(question: WindowQuestion) -> count_chain.CountChain:
    """For a question that is not `settled`. The chance is the last entry of the end state."""
    if question.hits > count_chain.MOST_HITS:
        raise MethodUnsuitedError(
            f"The count chain takes at most {count_chain.MOST_HITS} hits. Use the automatic method."
        )
    return count_chain.count_chain(question.hits, question.span, question.trials, question.p)


def _check_span(span: int) -> None:
    if span > naus.LONGEST_WINDOW:
        raise MethodUnsuitedError(
            f"The exact method and Naus's take a window of at most {naus.LONGEST_WINDOW:,} trials. "
            "For rare successes in a longer one, use the count chain or simulate."
        )
