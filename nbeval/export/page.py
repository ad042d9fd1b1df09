"""Views as one self-contained page."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from nbeval.views.bundle import bundle
from nbeval.views.card import Answer, View
from nbeval.views.wire import pack

# The policy makes "no network" a rule that the browser enforces. The last script serves page.css in print.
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
<main id="nbeval-page"><h1 class="{heading}">{title}</h1><noscript>{text}</noscript></main>
<script type="application/json" id="nbeval-sections">{sections}</script>
<script type="module">{js}</script>
<script>
onbeforeprint = onafterprint = ({{ type }}) => {{
  const main = document.getElementById("nbeval-page");
  main.classList.toggle("nb-still", type === "beforeprint");
  main.style.cssText = `--width: ${{main.offsetWidth}}px; --zoom: ${{Math.min(1, 700 / main.offsetWidth)}}`;
}};
</script>
</body>
</html>
"""


class Section(NamedTuple):
    """One result, as its author left it."""

    view: View
    state: Mapping[str, Any]
    answers: Sequence[Answer]


def write_page(
    path: str | PathLike[str], sections: Sequence[Section], text: str, title: str | None = None
) -> Path:
    """`text` stands in for the page where scripts are off, and its first line for a missing `title`."""
    data = json.dumps(pack(sections), separators=(",", ":"), allow_nan=False)
    html = _PAGE.format(
        title=escape(text.partition("\n")[0] if title is None else str(title)),
        heading="nb-unseen" if title is None else "",
        text=escape(text),
        sections=data.replace("<", "\\u003c"),  # so that no label can close the script element
        css=bundle("nbeval.css") + (files("nbeval.export") / "page.css").read_text(encoding="utf-8"),
        js=bundle("nbeval.js"),
    )
    file = Path(path).expanduser()
    file.write_text(html, encoding="utf-8", errors="replace")
    return file
