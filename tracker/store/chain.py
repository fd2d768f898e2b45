"""Checking a journal's hashes alone, which is far quicker than replaying it."""

import hashlib
import json
from collections.abc import Iterable, Iterator

from simulation.errors import InputError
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
        if entry.private is not None and _sha256(entry.private) != _private_hash(entry):
            raise InputError(f"Journal entry {seq}: its private fields do not match their hash.")
        yield Head(seq, receipt)


def _private_hash(entry: Entry) -> object:
    try:
        return json.loads(entry.body)["private"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
