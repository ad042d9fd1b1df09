"""Takes the pictures in docs/images: `python -m docs.pictures [NAME ...]`.

Each module here lists its own in `PICTURES`. The README's explorer and its animation come from JupyterLab.
"""

import importlib
import pkgutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import driver

HERE = Path(__file__).parent
IMAGES = HERE.parent / "images"
README_CELL = """%load_ext nbeval
from sklearn.linear_model import LogisticRegression
X, y = nbeval.datasets.screening(6000, prevalence=0.12)
scores = LogisticRegression().fit(X[:3000], y[:3000]).predict_proba(X[3000:])[:, 1]
%evaluate y[3000:] scores positive="ill" threshold=0.3"""


def pictures():
    modules = (each.name for each in pkgutil.iter_modules([HERE]) if not each.name.startswith("_"))
    found = (getattr(importlib.import_module(f"docs.pictures.{name}"), "PICTURES", {}) for name in modules)
    return {name: make for each in found for name, make in each.items()}


def capture(card):
    return Image.open(BytesIO(card.screenshot())).convert("RGB")


def small(image):
    return image.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def from_jupyterlab(browser, folder):
    page = browser.new_page(viewport={"width": 1180, "height": 1300}, device_scale_factor=1.5)
    with driver.jupyterlab(folder) as lab:
        card = lab.open(page, README_CELL).run(0).locator(".nbeval")
        card.get_by_text("AP 0.").filter(has_text="(").wait_for()
        small(capture(card)).save(IMAGES / "explorer.png", optimize=True)
        box, frames = card.locator("[data-panel=scores] .nb-chart").bounding_box(), []
        shares = [0.34 + 0.035 * step for step in (*range(12), *range(12, -7, -1), *range(-7, 0))]
        page.mouse.move(box["x"] + box["width"] * shares[0], box["y"] + 20)
        page.mouse.down()
        for share in shares:
            page.mouse.move(box["x"] + box["width"] * share, box["y"] + 20)
            frame = capture(card)
            frames.append(frame.resize((900, 900 * frame.height // frame.width), Image.Resampling.LANCZOS))
    palette = small(frames[0])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=130, loop=0, optimize=True)


def main(wanted):
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = driver.launch(playwright)
        page = browser.new_page(viewport={"width": 1040, "height": 1400}, device_scale_factor=1.5)
        for name, make in pictures().items():
            if not wanted or name in wanted:
                page.goto(make().to_html(Path(folder) / f"{name}.html").as_uri())
                page.wait_for_timeout(300)
                small(capture(page.locator(".nbeval"))).save(IMAGES / f"{name}.png", optimize=True)
        if not wanted or "explorer" in wanted:
            from_jupyterlab(browser, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
