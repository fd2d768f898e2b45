"""Checking a journal's hashes alone, which is far quicker than replaying it."""

import hashlib
import json
from collections.abc import Iterable, Iterator

from simulation.errors import InputError
from tracker.store.changes.kinds import CHANGE_KINDS
from tracker.store.journal import GENESIS, Entry, Head


def checked_heads(entries: Iterable[Entry]) -> Iterator[Head]:
    """Every receipt that the journal has had, from the empty one on."""
    receipt = GENESIS
    yield Head(0, receipt)
    for seq, entry in enumerate(entries, 1):
        receipt = _sha256(receipt + entry.body)
        if receipt != entry.hash:
            raise InputError(
                f"Journal entry {seq}: its hash does not follow from the entry before it."
            )
        if entry.private is not None and (fault := _private_fault(entry.body, entry.private)):
            raise InputError(f"Journal entry {seq}: {fault}.")
        yield Head(seq, receipt)


def _private_fault(body: str, private: str) -> str | None:
    try:
        stated = json.loads(body)
        if _sha256(private) != stated["private"]:
            return "its private fields do not match their hash"
        kind = CHANGE_KINDS.get(stated["kind"])
        # A roll hidden there could be shown or withheld at will, under one and the same receipt.
        if kind and not set(json.loads(private)["fields"].keys()) <= set(kind.private):
            return "it hides a field that is not a private one"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return "its private fields do not belong to it"
    return None


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
