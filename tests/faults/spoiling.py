"""Ways to spoil a request. Each says whether it is certainly wrong, and must be refused."""

import json
from dataclasses import replace

from tests.crawling import route_of
from tests.marked_record import MARK

# Longer than any field takes, and no number, date, roll or choice.
HUGE = "Q" * 10_001
NO_NUMBERS = ("abc", "nan", "inf", "1e999999999", "9" * 5000, "1/0", "-1e99", "1e99", "1\0")
# Some fields take some of these.
AWKWARD = (
    *(None, "", " ", "0", "-1", "0.5", "1", "100%", "1e-99", "1e15", "999999999", "٣", "²", "\0"),
    *("0001-01-01", "9999-12-31", "2026-02-30", "a\r\nb", "../..", "%", "{0}", "🎲", MARK),
)
AWKWARD_JSON = (None, "", 0, -1, 1.5, True, [], {}, [None], "0", "\0", "9999-12-31T23:59:59-23:59")
WRONG_JSON = (HUGE, 10**30, 1e308, [[[]]], {"?": {}}, "\ud800")
NO_FILES = (("a", b"\xff\xfe\0"), ("a.zip", b"PK\3\4" + bytes(99)), ("a.xlsx", b""), "text")
NO_BODIES = (b" ", b"{", b"[]", b"null", b"\xff", b'{"a": NaN}', b"[" * 100_000, b" " * 2_000_000)


def spoil_field(ask, name, control):
    """The first is always tried; the rest may be sampled."""
    if control.get("type") == "file":
        # That a zip is damaged is an answer, to someone who asked to verify it.
        return [(ask.having(name, value), value[0] != "a.zip") for value in NO_FILES]
    numeric = control.get("type") == "number" or control.get("inputmode") in ("numeric", "decimal")
    return [
        (ask.having(name, HUGE), control.get("type") not in ("checkbox", "button")),
        *((ask.having(name, value), numeric) for value in NO_NUMBERS),
        *((ask.having(name, value), False) for value in AWKWARD),
    ]


def spoil_path(app, ask):
    _, values = route_of(app, ask.path, ask.method)
    for name, good in values.items():
        before, _, after = ask.path.rpartition(good)
        for value in (HUGE, "%00", "%ff", "a%20b", "%F0%9F%8E%B2"):
            # An old version of a static file is answered with the current one.
            yield replace(ask, path=before + value + after), name != "version"


def spoil_body(ask):
    yield replace(ask, json=ask.json | {"unheard_of": 1}), True
    yield from ((replace(ask, json=None, raw=raw), True) for raw in NO_BODIES)


def spoil_keys(ask):
    """A list of spoilt requests for each place in the body, however deep."""
    for place in _places(ask.json):
        values = [*((v, True) for v in WRONG_JSON), *((v, False) for v in (..., *AWKWARD_JSON))]
        yield [(replace(ask, json=_with(ask.json, place, v)), wrong) for v, wrong in values]


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *deeper) for deeper in _places(value[key]))


def _with(body, place, value):
    """`...` leaves it out."""
    body = holder = json.loads(json.dumps(body))
    for key in place[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return body
