"""The app factory."""

import pkgutil
from importlib import import_module
from operator import attrgetter

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from tracker.resources import resource_folder
from tracker.services.access import database_id
from tracker.services.jobs import JobQueue
from tracker.store.database import Database
from tracker.web import access, failures, headers, routes, templating
from tracker.web.assets import Assets
from tracker.web.context import Site

LARGEST_BODY = 1024 * 1024


def create_app(db: Database, *, demo: bool = False) -> Flask:
    app = Flask(__name__, template_folder=resource_folder("templates"), static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    # These headers shape only the sender's own links and cookie, and grant nothing.
    proxied = ProxyFix(app.wsgi_app, x_for=0, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = proxied  # type: ignore[method-assign]  # Flask's way to add middleware

    names = [module.name for module in pkgutil.iter_modules(routes.__path__)]
    areas = [import_module(f"{routes.__name__}.{name}") for name in names]
    for area in areas:
        app.register_blueprint(area.blueprint)
    menu = [item for area in areas for item in getattr(area, "MENU", ())]
    generated = dict(each for area in areas for each in getattr(area, "GENERATED", {}).items())

    app.extensions["rollbook"] = Site(db, database_id(db), JobQueue(db), demo)
    app.extensions["assets"] = Assets(generated)
    templating.install(app, sorted(menu, key=attrgetter("order")))
    failures.install(app)
    app.before_request(access.guard)
    app.after_request(headers.finish)
    return app
