"""Working out how a sheet is laid out, from its first rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracker.files.reading import limits
from tracker.files.reading.cells import whole_or_none
from tracker.files.reading.columns import ROLL_ROLES, SHOE_ROLES, Role
from tracker.files.reading.dates import whole_date
from tracker.files.reading.errors import TooLargeError
from tracker.files.reading.headers import column_values, counts_up, role_named, roles_of
from tracker.files.reading.lines import (
    Game,
    game_of,
    is_comment,
    split_lead,
    starts_with_roll_as_date,
    statement,
)
from tracker.files.reading.options import ReadOptions
from tracker.files.reading.result import Layout
from tracker.files.reading.sheets import SPACES, Row, Sheet, TextSheet

_SEPARATORS = (",", ";", "\t", "|", SPACES)
_MOST_TITLE_ROWS = 40
_ROWS_COMPARED = 60
_OF_HANDS = frozenset({Role.WINNER, Role.CARDS, Role.BANKER_CARDS, Role.BANKER_TOTAL})
_OF_ROLLS = frozenset({Role.LEFT, Role.RIGHT, Role.TOTAL, Role.ROLL, Role.ROLL_COUNT})


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    """Split into cells by the right separator."""
    rows: Sequence[Row]
    """The first ones below the header."""
    game: Game | None = None
    roles: tuple[Role, ...] = ()
    """Empty for a list."""
    header: tuple[str, ...] = ()
    header_line: int = 0

    @property
    def layout(self) -> Layout:
        if not self.game:
            return Layout.SKIPPED
        if not self.roles:
            return Layout.ROLL_LIST if self.game == "rolls" else Layout.SHOE_LIST
        if Role.OWN_COLUMN in self.roles:
            return Layout.SET_COLUMNS if self.game == "rolls" else Layout.SHOE_COLUMNS
        if self.game == "hands":
            return Layout.HAND_TABLE
        only_counts = _OF_ROLLS.intersection(self.roles) == {Role.ROLL_COUNT}
        return Layout.COUNT_TABLE if only_counts else Layout.ROLL_TABLE

    @property
    def known_columns(self) -> int:
        return sum(role is not Role.IGNORED for role in self.roles)


def plan_for(sheet: Sheet, options: ReadOptions) -> Plan:
    splits = [*map(sheet.split_by, _SEPARATORS)] if isinstance(sheet, TextSheet) else [sheet]
    heads = [(split, split.head()) for split in splits]
    tables = [table for split, head in heads for table in _tables(split, head, options)]
    # On a tie the first wins: the earlier row, and the more usual separator.
    plan = max(tables, key=lambda table: (bool(table.game), table.known_columns), default=None)
    headerless = Plan(*max(heads[:4], key=lambda each: sum(len(row) > 1 for _, row in each[1])))
    choices = {c.column: c.role for c in options.columns if c.sheet in (None, sheet.name)}
    if choices:
        return _reassigned(plan or _below_titles(headerless), choices, options)
    if plan and plan.game:
        return plan
    return _faces_and_totals(headerless, options) or _list(sheet, headerless, plan, options)


def _tables(sheet: Sheet, head: list[Row], options: ReadOptions) -> list[Plan]:
    """A plan for each row that could be the header."""
    tables = []
    by_spaces = isinstance(sheet, TextSheet) and sheet.separator == SPACES
    for at, (line, cells) in enumerate(head[:_MOST_TITLE_ROWS]):
        filled = [cell for cell in cells if cell.strip()]
        below = [row for row in head[at + 1 : at + _ROWS_COMPARED] if not is_comment(_lead(row))]
        is_data = _is_data(filled, options, sheet)
        if 1 < len(filled) <= limits.COLUMNS and not any(map(_is_number, filled)):
            roles = roles_of(cells, [row for _, row in below])
            table = _with_game(Plan(sheet, below, None, tuple(roles), tuple(cells), line), options)
            if by_spaces or is_data or is_comment(filled[0]):
                # Words in a title or a line of results are easily taken for names of columns.
                if table.game and table.known_columns == len(filled) and _lines_up(table):
                    tables.append(table)
            elif table.game and (table.known_columns > 1 or _lines_up(table)):
                tables.append(table)
            elif not statement(cells):
                table = _with_own_columns(table, options)
                if table.game or table.known_columns > 1 or _lines_up(table):
                    tables.append(table)
        if is_data:
            break
    return tables


def _lead(row: Row) -> str:
    return next(filter(str.strip, row[1]))


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9][-/]?[0-9]?(?:\.0)?", cell.strip()))


def _is_data(filled: list[str], options: ReadOptions, sheet: Sheet) -> bool:
    if starts_with_roll_as_date(filled, options, sheet.name is not None):
        return True
    if is_comment(filled[0]) or all(map(whole_date, filled)):
        return False
    if sum(role_named(cell) is Role.OWN_COLUMN for cell in filled[:3]) > 1:
        return False
    return bool(game_of(split_lead(" ".join(filled[:100])[:1000])[2]))


def _lines_up(table: Plan) -> bool:
    """Whether the next row has two values or more, each under a heading."""
    named = {at for at, cell in enumerate(table.header) if cell.strip()}
    rows = [{at for at, cell in enumerate(row) if cell.strip()} for _, row in table.rows[:1]]
    return all(len(filled) > 1 and filled - {0} <= named for filled in rows)


def _with_own_columns(table: Plan, options: ReadOptions) -> Plan:
    """Under headings such as dates or names, each column of rolls is a set."""
    rows = [row for _, row in table.rows]
    if not rows or not _lines_up(table) or not any(map(game_of, rows[0])):
        return table
    roles = list(table.roles)
    for at, role in enumerate(roles):
        values = column_values(rows, at)[:20]
        if role is Role.IGNORED and len(values) > 1 and counts_up(values):
            roles[at] = Role.NUMBER
        elif role is Role.IGNORED and sum(bool(game_of(v)) for v in values) > len(values) / 2:
            roles[at] = Role.OWN_COLUMN
    return _with_game(replace(table, roles=tuple(roles)), options)


def _with_game(table: Plan, options: ReadOptions) -> Plan:
    """Decide the game, and ignore the columns that mean nothing in it."""
    roles = set(table.roles)
    game: Game | None = None
    if roles & _OF_HANDS and not {Role.LEFT, Role.RIGHT} <= roles:
        game = "hands"
    elif roles & _OF_ROLLS:
        game = "rolls"
    elif Role.OWN_COLUMN in roles:
        values = column_values([row for _, row in table.rows], table.roles.index(Role.OWN_COLUMN))
        game = "hands" if options.read_as == "shoes" else game_of(" ".join(values)) or "rolls"
    if not game:
        return replace(table, game=None)
    usable = set(ROLL_ROLES if game == "rolls" else SHOE_ROLES)
    if roles & (_OF_HANDS | _OF_ROLLS):
        usable.remove(Role.OWN_COLUMN)
    if Role.ROLL_COUNT not in roles:
        usable -= {Role.PRO1, Role.PRO2, Role.PRO3, Role.SEVENS}
    kept = tuple(role if role in usable else Role.IGNORED for role in table.roles)
    return replace(table, game=game, roles=kept)


def _below_titles(plan: Plan) -> Plan:
    """For a table without a header: it starts at the first row with a roll or a hand in it."""
    for at, (line, cells) in enumerate(plan.rows):
        if any(map(game_of, cells[:100])):
            return replace(plan, rows=plan.rows[at:], header_line=line - 1)
    return plan


def _reassigned(plan: Plan, choices: dict[int, Role], options: ReadOptions) -> Plan:
    if not 0 <= min(choices) <= max(choices) < limits.COLUMNS:
        raise TooLargeError("a chosen column is out of range", f"{limits.COLUMNS:,} columns")
    # A role that is given to one column is taken from the one that had it by its name.
    taken = set(choices.values()) - {Role.OWN_COLUMN}
    if taken & (_OF_HANDS | _OF_ROLLS):
        taken.add(Role.OWN_COLUMN)
    elif Role.OWN_COLUMN in choices.values():
        taken |= _OF_HANDS | _OF_ROLLS
    roles = {at: role for at, role in enumerate(plan.roles) if role not in taken} | choices
    width = max(len(plan.roles), max(roles) + 1)
    chosen = tuple(roles.get(at, Role.IGNORED) for at in range(width))
    return _with_game(replace(plan, roles=chosen), options)


def _faces_and_totals(plan: Plan, options: ReadOptions) -> Plan | None:
    """Rows such as 3,4,7 without a header, which would otherwise pass for three totals."""
    plan = _below_titles(plan)
    rows = [[whole_or_none(cell) or 0 for cell in row[:4] if cell.strip()] for _, row in plan.rows]
    adding_up = sum(len(row) == 3 and 0 < row[0] + row[1] == row[2] <= 12 for row in rows)
    if options.read_as in ("totals", "shoes") or adding_up <= len(rows) / 2:
        return None
    return replace(plan, game="rolls", roles=(Role.LEFT, Role.RIGHT, Role.TOTAL))


def _list(sheet: Sheet, split: Plan, table: Plan | None, options: ReadOptions) -> Plan:
    """A list if any line looks like one; else what there is to show, with no game."""
    for _, cells in sheet.head():
        text = ", ".join(filter(str.strip, cells[:100]))[:1000]
        if is_comment(text) or statement(cells):
            continue
        is_roll = starts_with_roll_as_date(cells, options, sheet.name is not None)
        if game := "rolls" if is_roll else game_of(split_lead(text)[2]):
            if table and table.known_columns > 1:
                break
            return Plan(sheet, split.rows, "hands" if options.read_as == "shoes" else game)
    return table or split
