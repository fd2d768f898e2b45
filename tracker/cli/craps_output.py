"""The simulator's results, printed."""

from collections.abc import Callable, Sequence

from tracker.cli.edge_output import print_notes
from tracker.cli.output import print_table, say
from tracker.formatting import UNDEFINED, chance, counted, money, number, percent, signed_percent
from tracker.services.craps.replay import ReplayReport
from tracker.services.craps.results import (
    Chance,
    Comparison,
    CrapsReport,
    Estimate,
    Share,
    VisitReport,
)
from tracker.services.skill_wording import sets_text

_HAND_LENGTHS = (5, 10, 20, 30, 50)
_PERCENTILES = {0: "Least", 5: "5%", 25: "25%", 50: "Median", 75: "75%", 95: "95%", 100: "Most"}
_SHARE_HEADERS = ("Wagered", "Share", "Profit", "Edge", "Exact")


def print_report(report: CrapsReport) -> None:
    say(report.summary)
    print_table(["", "Simulated", "Exact"], _headline(report))
    say(
        f"{counted(report.rounds, 'round')}, {counted(report.rolls, 'roll')} "
        f"({report.rolls_per_round:.2f} a round) and {counted(report.hands, 'hand')}: "
        f"{money(report.wagered)} wagered, {_signed(report.profit)}."
    )
    print_table(["Bet", *_SHARE_HEADERS], map(_share_row, report.by_bet))
    if len(report.by_shooter) > 1:
        print_table(
            ["Shooter", *_SHARE_HEADERS, "Hands"],
            ([*_share_row(each), number(each.hands)] for each in report.by_shooter),
        )
    for shooter in report.by_shooter:
        if shooter.sets:
            say(f"{shooter.name} throws with {shooter.basis} skill and {sets_text(shooter.sets)}.")
    _print_rolls(report)
    if report.visits:
        _print_visits(report.visits)
    _print_small_print(report.notes, report.method, report.seed, report.seconds)


def print_comparison(comparison: Comparison) -> None:
    say(comparison.summary)
    reports = comparison.scenarios
    columns = [_column(report) for report in reports]
    labels = dict.fromkeys(label for column in columns for label in column)
    print_table(
        ["", *(report.name for report in reports)],
        ([label, *(column.get(label, UNDEFINED) for column in columns)] for label in labels),
    )
    notes = [f"{report.name}. {note}" for report in reports for note in report.notes]
    _print_small_print(notes, reports[0].method, comparison.seed, comparison.seconds)


def print_replay(report: ReplayReport) -> None:
    say(report.summary)
    print_table(
        ["Roll", "Point", "Bets", "Dice", "Results", "On the table", "Profit"],
        (
            [
                number(row.number),
                row.point or "off",
                "\n".join(f"{each.bet} {each.action} {money(each.stake)}" for each in row.bets),
                f"{row.dice[0]}-{row.dice[1]}" if row.dice else row.total,
                "\n".join(
                    f"{each.bet} {each.action} {money(abs(each.profit) or each.stake)}"
                    for each in row.results
                ),
                money(row.on_table),
                _signed(row.profit),
            ]
            for row in report.ledger
        ),
    )
    if len(report.ledger) < report.rolls:
        say(f"The ledger shows the first {counted(len(report.ledger), 'roll')}; all are counted.")
    if report.rolls < report.rolls_given:
        say(f"Not played: the last {counted(report.rolls_given - report.rolls, 'roll')}.")
    say(
        f"{money(report.wagered)} wagered, {money(report.on_table)} still on the table, and a "
        f"drawdown of {money(report.drawdown)}."
    )


def _signed(cents: float | None) -> str:
    return money(cents, signed=True)


def _fine(cents: float | None) -> str:
    """To a hundredth of a cent, as a round's profit is often a few cents."""
    return UNDEFINED if cents is None else f"{'−' if cents < 0 else '+'}${abs(cents) / 100:,.4f}"


def _edge(edge: float | None) -> str:
    return signed_percent(edge, 3)


def _with_error(estimate: Estimate, show: Callable[[float | None], str]) -> str:
    error = "" if estimate.se is None else f" ± {show(estimate.se).lstrip('+')}"
    return show(estimate.value) + error


def _with_interval(share: Chance) -> str:
    return f"{chance(share.value)} ({chance(share.low)} to {chance(share.high)})"


def _headline(report: CrapsReport) -> list[tuple[str, str, str]]:
    figures: list[tuple[str, Estimate, Callable[[float | None], str]]] = [
        ("Edge", report.edge_estimate, _edge),
        ("Profit per round", report.per_round, _fine),
        ("Profit per hand", report.per_hand, _fine),
        ("Profit per hour", report.per_hour, _signed),
    ]
    return [(label, _with_error(each, show), show(each.exact)) for label, each, show in figures]


def _share_row(share: Share) -> list[str]:
    amounts = [money(share.wagered), percent(share.share_of_wagered), _signed(share.profit)]
    return [share.name, *amounts, _with_error(share.edge, _edge), _edge(share.edge.exact)]


def _column(report: CrapsReport) -> dict[str, str]:
    column: dict[str, str] = {}
    for label, simulated, exact in _headline(report):
        column |= {label: simulated, f"{label}, exact": exact}
    column["Wagered per round"] = money(report.wagered / report.rounds)
    if visits := report.visits:
        column["Bankroll"] = money(visits.bankroll)
        for mark in (5, 50, 95):
            label = f"Profit per visit, {_PERCENTILES[mark].lower()}"
            column[label] = _signed(visits.profit.percentiles[mark])
        column["Drawdown, median"] = money(visits.drawdown.percentiles[50])
        column |= _chances(visits)
    return column


def _chances(visits: VisitReport) -> dict[str, str]:
    chances = {
        "Left ahead": visits.ahead,
        "Risk of ruin": visits.risk_of_ruin,
        "Stop-loss reached": visits.stop_loss_reached,
        "Win goal reached": visits.win_goal_reached,
    }
    return {label: _with_interval(each) for label, each in chances.items() if each}


def _print_rolls(report: CrapsReport) -> None:
    shares = (percent(count / report.rolls) for count in report.totals.values())
    print_table(["Total", *map(str, report.totals)], [["Rolls", *shares]])
    if report.hands:
        lasting = (
            sum(hands for length, hands in report.hand_lengths.items() if length >= least)
            for least in _HAND_LENGTHS
        )
        print_table(
            ["Rolls in a hand", "Mean", *(f"{least}+" for least in _HAND_LENGTHS)],
            [
                [
                    "Hands",
                    number(report.rolls_per_hand, 2),
                    *(chance(n / report.hands) for n in lasting),
                ]
            ],
        )


def _print_visits(visits: VisitReport) -> None:
    say(visits.summary)
    spreads = (("Profit", visits.profit, _signed), ("Drawdown", visits.drawdown, money))
    print_table(
        ["A visit", "Mean", *_PERCENTILES.values()],
        (
            [label, _with_error(spread.mean, show), *map(show, spread.percentiles.values())]
            for label, spread, show in spreads
        ),
    )
    print_table(["", "Share of visits (95% interval)"], _chances(visits).items())
    say(f"A visit lasted {visits.mean_hours:.2f} hours on average, of {visits.hours:g} planned.")


def _print_small_print(notes: Sequence[str], method: str, seed: int, seconds: float) -> None:
    print_notes(notes, f"{method} Seed {seed}; {seconds:.2f} s.")
