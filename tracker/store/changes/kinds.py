"""Every kind of change, by the name that its journal entries carry."""

from importlib import import_module
from pkgutil import iter_modules

from tracker.store import changes
from tracker.store.changes.base import Change


def _find_kinds() -> dict[str, type[Change]]:
    names = (module.name for module in iter_modules(changes.__path__) if module.name != "kinds")
    return {
        member.entry_kind: member
        for name in names
        for member in vars(import_module(f"{changes.__name__}.{name}")).values()
        if isinstance(member, type) and issubclass(member, Change) and "entry_kind" in vars(member)
    }


CHANGE_KINDS = _find_kinds()
