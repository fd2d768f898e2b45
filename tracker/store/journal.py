"""The hash-chained journal. Every change to the record goes through `record` or `replay`."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, select

from simulation.errors import InputError
from simulation.validation import validated
from tracker.errors import ConflictError
from tracker.store.changes.base import Change, Stamp
from tracker.store.changes.kinds import CHANGE_KINDS
from tracker.store.database import Transaction
from tracker.store.models import JournalEntry

ENTRY_VERSION = 1
GENESIS = "0" * 64

_BY_KEY = select(JournalEntry).where(JournalEntry.key == bindparam("key"))
_LAST = select(JournalEntry.seq, JournalEntry.hash).order_by(JournalEntry.seq.desc()).limit(1)


@dataclass(frozen=True)
class Head:
    """The end of the journal: how many entries it has, and the hash of the last."""

    entries: int
    receipt: str


@dataclass(frozen=True)
class Entry:
    """An entry as stored. `private` is None where there is none, or it was left out."""

    body: str
    private: str | None
    hash: str


def head(tx: Transaction) -> Head:
    last = tx.execute(_LAST).first()
    return Head(*last) if last else Head(0, GENESIS)


def has_passed_through(tx: Transaction, earlier: Head) -> bool:
    """False if the history that ended at `earlier` has since been cut short or rewritten."""
    found = tx.scalar(select(JournalEntry.hash).where(JournalEntry.seq == earlier.entries))
    return (found or GENESIS) == earlier.receipt


def entries(tx: Transaction) -> Iterator[Entry]:
    columns = select(JournalEntry.body, JournalEntry.private, JournalEntry.hash)
    for row in tx.execute(columns.order_by(JournalEntry.seq).execution_options(yield_per=1000)):
        yield Entry(*row)


def record(tx: Transaction, changes: Iterable[Change]) -> int:
    """Append and apply each change that is not a repeat. Returns how many were new."""
    start = end = head(tx)
    for change in changes:
        original = tx.scalar(_BY_KEY, {"key": change.key})
        if original:
            _check_repeat(change, original)
        else:
            end = apply(tx, _seal(change, end), end)
    return end.entries - start.entries


def replay(tx: Transaction, stored: Iterable[Entry]) -> Head:
    """Continue this journal with entries from another, checking the chain on the way."""
    end = head(tx)
    for entry in stored:
        try:
            end = apply(tx, entry, end)
        except InputError as error:
            raise InputError(f"Journal entry {end.entries + 1}: {error}") from error
    return end


def apply(tx: Transaction, entry: Entry, previous: Head) -> Head:
    """Append `entry` and build the tables from its stored text, and from nothing else."""
    if _sha256(previous.receipt + entry.body) != entry.hash:
        raise InputError("its hash does not follow from the entry before it.")
    change, stored_at = read_entry(entry)
    seq = previous.entries + 1
    change.apply(tx, Stamp(seq, stored_at))
    tx.add(
        JournalEntry(
            seq=seq, key=change.key, body=entry.body, private=entry.private, hash=entry.hash
        )
    )
    return Head(seq, entry.hash)


def read_entry(entry: Entry) -> tuple[Change, datetime]:
    """The change in an entry, and when it was stored, in the server's time zone of the day."""
    try:
        body = json.loads(entry.body)
        if body["v"] != ENTRY_VERSION or body["kind"] not in CHANGE_KINDS:
            raise InputError("it was written by a newer Rollbook. Upgrade to read it.")
        fields = dict(body["change"])
        if entry.private is not None:
            if _sha256(entry.private) != body["private"]:
                raise InputError("its private fields do not match their hash.")
            fields |= json.loads(entry.private)["fields"]
        stored_at = datetime.strptime(body["stored_at"], "%Y-%m-%dT%H:%M:%S.%f%z")
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("it is not a journal entry.") from None
    return validated(CHANGE_KINDS[body["kind"]], fields), stored_at


def _seal(change: Change, previous: Head) -> Entry:
    public = change.content()
    hidden = {name: public.pop(name) for name in change.private if name in public}
    body: dict[str, Any] = {
        "v": ENTRY_VERSION,
        "kind": change.entry_kind,
        "stored_at": datetime.now(UTC).astimezone().isoformat(timespec="milliseconds"),
        "change": public,
    }
    private = None
    if hidden:
        # Without the salt, a place or a sum of money could be guessed from its hash.
        private = _compact({"salt": secrets.token_hex(16), "fields": hidden})
        body["private"] = _sha256(private)
    text = _compact(body)
    return Entry(text, private, _sha256(previous.receipt + text))


def _check_repeat(change: Change, stored: JournalEntry) -> None:
    original, _ = read_entry(Entry(stored.body, stored.private, stored.hash))
    content = change.content()
    if stored.private is None and "private" in json.loads(stored.body):
        # This journal came from a bundle without private fields.
        content = {name: value for name, value in content.items() if name not in change.private}
    if (original.entry_kind, original.content()) != (change.entry_kind, content):
        raise ConflictError(
            f"The id {change.id!r} was already used with other content. Use a new id."
        )


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
