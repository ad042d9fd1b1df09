"""Every widget and figure side by side, to look at as a designer would: `python -m docs.contact_sheet`.

Each result gets a sheet in build/contact-sheet with its widget light, dark and 400 px wide, and its figure.
index.html shows them all. Words on the command line pick results by name.
"""

import sys
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import nbeval
from docs.pictures.__main__ import capture, pictures
from tests.browser import driver

OUT = Path(__file__).parents[1] / "build" / "contact-sheet"
LONG = np.array(
    ["经过二线人工复核后确认的可疑交易", "legitimate transaction, reviewed by the second line", "其他"]
)


def awkward():
    """Long and Chinese names, and data with next to nothing in it."""
    X, y = nbeval.datasets.waves(300)
    models = {LONG[0]: LogisticRegression(), LONG[1]: GaussianNB()}

    def reports():
        return {
            name: nbeval.evaluate_model(model.fit(X, LONG[y]), X, LONG[y]) for name, model in models.items()
        }

    return {
        "long-explorer": lambda: reports()[LONG[0]],
        "long-slices": lambda: reports()[LONG[0]].by(LONG[np.arange(300) % 3]),
        "long-matrix": lambda: nbeval.evaluate(LONG[np.arange(90) % 3], LONG[np.arange(90) % 7 % 3]),
        "long-timeline": lambda: nbeval.cross_validate(models, X, LONG[y]).set(fold=1),
        "long-comparison": lambda: nbeval.compare(reports(), metric="roc_auc"),
        "long-diversity": lambda: nbeval.diversity(reports()),
        "one-class": lambda: nbeval.evaluate([0, 0, 0], [0.1, 0.2, 0.7]),
        "all-tied": lambda: nbeval.evaluate([0, 1], [0.5, 0.5]),
        "labels-only": lambda: nbeval.evaluate([0] * 99 + [1], [0] * 100),
        "same-models": lambda: nbeval.compare(dict.fromkeys("ab", nbeval.evaluate(y, y)), metric="accuracy"),
        "ten-by-ten": lambda: nbeval.cross_validate(GaussianNB(), X, y, cv=10, repeats=10),
        "leave-one-out": lambda: nbeval.cross_validate(GaussianNB(), X, y, cv="loo"),
    }


def sheet(result, page):
    address, shots = result.to_html(OUT / "page.html").as_uri(), []
    for width, scheme in (1040, "light"), (1040, "dark"), (400, "light"):
        page.set_viewport_size({"width": width, "height": 1400})
        page.emulate_media(color_scheme=scheme)
        page.goto(address)
        page.wait_for_timeout(200)
        shots.append(capture(page.locator(".nbeval")))
    result.plot().savefig(figure := BytesIO(), format="png")
    columns = [[shots[0], Image.open(figure)], [shots[1]], [shots[2]]]
    size = 2 * 1020 + 400, max(sum(image.height + 10 for image in column) for column in columns)
    whole = Image.new("RGB", size, "gray")
    for index, column in enumerate(columns):
        for place, image in enumerate(column):
            whole.paste(image, (1020 * index, place * (column[0].height + 10)))
    return whole


def main(words):
    labs = {f"lab-{name}": nbeval.labs.find(name) for name in nbeval.labs.gallery().to_frame().index}
    everything = pictures() | awkward() | labs
    names = [name for name in everything if not words or any(word in name for word in words)]
    OUT.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        page = driver.launch(playwright).new_page()
        for name in names:
            sheet(everything[name](), page).save(OUT / f"{name}.png")
    entries = (f'<h2>{name}</h2><img src="{name}.png" alt="" width="100%">' for name in names)
    (OUT / "index.html").write_text("".join(entries), encoding="utf-8")
    print(OUT / "index.html")


if __name__ == "__main__":
    main(sys.argv[1:])
