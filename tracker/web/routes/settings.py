"""The saved table rules and Pro Test settings."""

from flask import Blueprint, Response, render_template, url_for

from simulation.craps.dice_sets import NAMED_SETS
from simulation.craps.table_rules import TableRules
from simulation.validation import validated
from tracker.analysis.pro_settings import ProSettings
from tracker.services.settings import pro_settings, reset_settings, save_settings, table_rules
from tracker.web.context import db
from tracker.web.craps_forms import rules, skill, wager
from tracker.web.craps_forms.fields import Field, blaming, labels_of, read_fields, shown_values
from tracker.web.forms import go_to
from tracker.web.menu import MenuItem

blueprint = Blueprint("settings", __name__, url_prefix="/settings")

MENU = [
    MenuItem(
        "more", "Settings", 50, "settings.index", "Craps settings",
        "Your table’s limits and payouts, and the Pro Test’s level.",
    )
]  # fmt: skip

# For templates/craps/fields.html, whose macros see only globals.
_DESCRIBED = {"rules": rules, "skill": skill, "wager": wager, "named_sets": NAMED_SETS}
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(craps_fields=_DESCRIBED))

_PARTS: dict[str, tuple[type[TableRules | ProSettings], tuple[Field, ...]]] = {
    "table": (TableRules, rules.TABLE),
    "pro-test": (ProSettings, rules.PRO_TEST),
}


@blueprint.get("")
def index() -> str:
    saved: dict[str, TableRules | ProSettings] = {
        "table": table_rules(db()),
        "pro-test": pro_settings(db()),
    }
    return render_template(
        "craps/settings.html",
        values={
            part: shown_values(fields, saved[part].model_dump(mode="json"))
            for part, (_, fields) in _PARTS.items()
        },
        usual={part: dict(saved[part]) == dict(model()) for part, (model, _) in _PARTS.items()},
    )


@blueprint.post("/<any(table, 'pro-test'):part>")
def save(part: str) -> Response:
    model, fields = _PARTS[part]
    with blaming(labels_of(fields)):
        save_settings(db(), validated(model, read_fields(fields)))
    return go_to(url_for(".index", saved=part, _anchor=part))


@blueprint.post("/<any(table, 'pro-test'):part>/reset")
def reset(part: str) -> Response:
    reset_settings(db(), _PARTS[part][0])
    return go_to(url_for(".index", saved=part, _anchor=part))
