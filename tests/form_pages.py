"""Sending back a form as a browser would."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self._open, self._in_template = {}, None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._in_template |= tag == "template"
        if self._in_template:
            return
        if tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            if "checked" in attrs:
                self.fields[attrs["name"]] = attrs.get("value", "on")
        elif tag == "input":
            self.fields[attrs["name"]] = attrs.get("value", "")
        elif tag in ("select", "textarea"):
            self._open = attrs["name"]
        elif tag == "option" and self._open:
            first = self.fields.setdefault(self._open, attrs["value"])
            self.fields[self._open] = attrs["value"] if "selected" in attrs else first

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"
        if tag in ("select", "textarea"):
            self._open = None

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.fields[self._open] = data.strip()


def fields_of(markup):
    """The names and values in all the forms of a page."""
    parser = _Fields()
    parser.feed(markup)
    return parser.fields


def post(client, address, fields, status=200):
    """The answer that a page's script gets."""
    response = client.post(address, data=fields, headers={"Accept": "application/json"})
    assert response.status_code == status, response.text
    return response.json
