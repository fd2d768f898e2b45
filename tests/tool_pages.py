"""Using the tool pages from a test: running their jobs, and reading their words and charts."""

import html
import json
import re

from tests.running import wait_until


def run_to_the_end(client, address, **form):
    """Start a run from a form, and give the page of its result."""
    started = client.post(address, data=form)
    assert started.status_code == 303, started.text
    progress = f"{started.location}/progress"
    wait_until(lambda: client.get(progress).json["status"] not in ("queued", "running"))
    return client.get(started.location, follow_redirects=True)


def words(response, status=200):
    """A page as a person reads it, with single spaces."""
    assert response.status_code == status, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def traces(response):
    """The data of each chart on a page."""
    figures = re.findall(r"data-figure='([^']*)'", response.text)
    return [json.loads(html.unescape(figure))["data"] for figure in figures]
