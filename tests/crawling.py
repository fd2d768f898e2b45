"""Finding every page by following links, and reading its forms as a browser would."""

from collections import deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit


@dataclass
class Form:
    method: str
    # Where its buttons send it.
    actions: list
    fields: dict = field(default_factory=dict)
    # The attributes of each control, sent or not, by name.
    controls: dict = field(default_factory=dict)
    # Each name and value that a list or a radio button offers.
    choices: list = field(default_factory=list)


class Markup(HTMLParser):
    def __init__(self, text, address=""):
        super().__init__()
        self.address = address
        self.links, self.forms, self.attributes, self.texts = [], [], [], []
        self._form = self._open = None
        self._in_template, self._by_id = False, {}
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.attributes += attrs
        attrs = dict(attrs)
        self._in_template |= tag == "template"
        if tag == "a" and "href" in attrs:
            self.links.append(self._whole(attrs["href"]))
        elif tag == "form":
            self._form = Form(
                attrs.get("method", "get").upper(), [self._whole(attrs.get("action"))]
            )
            self.forms.append(self._form)
            self._by_id[attrs.get("id")] = self._form
        elif "formaction" in attrs:
            owner = self._by_id[attrs["form"]] if "form" in attrs else self._form
            owner.actions.append(self._whole(attrs["formaction"]))
        elif self._form and not self._in_template:
            self._read_control(tag, attrs)

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"
        if tag in ("select", "textarea"):
            self._open = None
        elif tag == "form":
            self._form = None

    def handle_data(self, data):
        self.texts.append(data)
        if self._open and self.lasttag == "textarea":
            self._form.fields[self._open] = data.strip()

    def _read_control(self, tag, attrs):
        form, name = self._form, attrs.get("name")
        if name:
            form.controls[name] = {"type": tag, **attrs}
        if attrs.get("type") == "radio":
            form.choices.append((name, attrs["value"]))
        if tag in ("select", "textarea"):
            self._open = name
        elif tag == "option" and self._open:
            form.choices.append((self._open, attrs.get("value", "")))
            if "selected" in attrs or self._open not in form.fields:
                form.fields[self._open] = attrs.get("value", "")
        elif tag == "input" and name and attrs.get("type") != "file":
            if attrs.get("type") not in ("checkbox", "radio"):
                form.fields[name] = attrs.get("value", "")
            elif "checked" in attrs:
                form.fields[name] = attrs.get("value", "on")

    def _whole(self, link):
        return urljoin(self.address, link or "").partition("#")[0]


def route_of(app, address, method="GET"):
    """The endpoint, and the values in the path."""
    return app.url_map.bind("").match(urlsplit(address).path, method)


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


def crawl(client, *starts):
    """The answers by address: one for each path, and for each set of names in its query."""
    found, seen, waiting = {}, set(), deque(starts)
    while waiting:
        address = waiting.popleft()
        kind = urlsplit(address).path, frozenset(query_of(address))
        if kind in seen or not address.startswith("/"):
            continue
        seen.add(kind)
        response = found[address] = client.get(address, buffered=True)
        if response.location:
            waiting.append(response.location)
        elif response.mimetype == "text/html":
            waiting += Markup(response.text, address).links
    return found
