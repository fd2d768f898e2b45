"""The marked record's words, wherever a crawl finds them."""

import io
import json
import re
import zipfile
from html import unescape

from tests.crawling import Markup
from tests.marked_record import MARK

TYPED = ("shooter", "place", "notes", "tag0", "grip0", "table0", "position0", "reason")


def words_in(html, where):
    """All that a person can read there, which must hold no element or attribute made of markup."""
    page = Markup(html)
    assert not [name for name, _ in page.attributes if "sown" in name], where
    words = " ".join(page.texts)
    assert "&lt;b" not in words, f"{where} escapes twice"
    return words


def html_pages(crawled):
    return {at: page.text for at, page in crawled.pages.items() if page.mimetype == "text/html"}


def test_markup_is_shown_as_typed_in_every_page(crawled):
    shown = " ".join(words_in(html, address) for address, html in html_pages(crawled).items())
    assert not [what for what in (*TYPED, "scenario", "player") if what + MARK not in shown]
    assert "kept'sown=sown=><b sown>" in shown


def test_no_chart_hands_markup_or_a_placeholder_to_plotly(crawled):
    labels = {
        json.loads(text)
        for html in html_pages(crawled).values()
        for name, figure in Markup(html).attributes
        if name == "data-figure"
        for text in re.findall(r'"(?:[^"\\]|\\.)*"', figure)
        if "sown" in text
    }
    assert any("scenario'" in unescape(label) for label in labels)
    assert not [label for label in labels if re.search(r"<b/|W%{x}|;%{x}", label)]


def test_no_header_carries_markup(crawled):
    headers = [header for page in crawled.pages.values() for header in page.headers]
    assert sum(name == "Content-Disposition" for name, _ in headers) > 5
    assert not [value for _, value in headers if "<b" in value]


def test_markup_is_shown_as_typed_in_the_audit_report(crawled):
    with zipfile.ZipFile(io.BytesIO(crawled.pages["/export/bundle"].data)) as bundle:
        reports = [name for name in bundle.namelist() if name.endswith((".html", ".svg"))]
        shown = " ".join(words_in(bundle.read(name).decode(), name) for name in reports)
    assert "shooter" + MARK in shown
    assert "reason" + MARK in shown
