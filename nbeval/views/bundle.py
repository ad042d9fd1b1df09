"""The built front end, which both the widget and the HTML file carry."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    return (files("nbeval") / "static" / name).read_text(encoding="utf-8")
