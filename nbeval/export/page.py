"""Views as one self-contained page."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from nbeval.views.bundle import bundle
from nbeval.views.card import Answer, View
from nbeval.views.wire import pack

# The policy makes "no network" a rule that the browser enforces.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; \
style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{css}</style>
</head>
<body class="nbeval-page">
<main id="nbeval-page"><noscript>{text}</noscript></main>
<script type="application/json" id="nbeval-sections">{sections}</script>
<script type="module">{js}</script>
</body>
</html>
"""


class Section(NamedTuple):
    """One result, as its author left it."""

    view: View
    state: Mapping[str, Any]
    answers: Sequence[Answer]


def page(sections: Sequence[Section], title: str, text: str) -> str:
    """The page's HTML. `text` stands in for it where scripts are off."""
    data = json.dumps(pack(sections), separators=(",", ":"), allow_nan=False)
    return _PAGE.format(
        title=escape(title),
        text=escape(text),
        sections=data.replace("<", "\\u003c"),  # so that no label can close the script element
        css=bundle("nbeval.css"),
        js=bundle("nbeval.js"),
    )
