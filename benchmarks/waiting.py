"""What a person waits for, in a real JupyterLab and Chromium: `python -m benchmarks.waiting`."""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

import nbeval
from benchmarks.harness import figure, print_line
from benchmarks.inputs import labelled, scored
from tests.browser import driver

MAKE = """import numpy as np
random = np.random.default_rng(0)
y = (random.random({rows}) < 0.3).astype(int)
scores = 1 / (1 + np.exp(1 - 1.5 * y - random.normal(size=len(y))))"""
INTERACT = """import matplotlib.pyplot as plt
from ipywidgets import interact
from sklearn.metrics import ConfusionMatrixDisplay, roc_curve
fpr, tpr, _ = roc_curve(y, scores)

@interact(threshold=(0.0, 1.0, 0.01))
def show(threshold=0.5):
    figure, (left, right) = plt.subplots(1, 2, figsize=(8, 3.5))
    left.plot(fpr, tpr)
    ConfusionMatrixDisplay.from_predictions(y, (scores >= threshold).astype(int), ax=right)
    plt.show()"""

# Each script times itself in the page, so that the round trips to the driver don't count.
UNTIL_PAINTED = """async (index) => {
  const notebook = jupyterapp.shell.currentWidget.content, frame = () => new Promise(requestAnimationFrame);
  const cell = notebook.widgets[index].node, before = cell.querySelector(".nbeval");
  notebook.activeCellIndex = index;
  const start = performance.now(), done = jupyterapp.commands.execute("notebook:run-cell");
  while ([null, before].includes(cell.querySelector(".nbeval:has(.nb-chart svg)"))) await frame();
  await frame();
  const painted = performance.now() - start;
  await done;
  return [painted, performance.now() - start];
}"""
DRAG = """async (chart) => {
  const box = chart.getBoundingClientRect(), frames = [], steps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let i = 0; i < 120; i++) {
    const share = 0.25 + 0.6 * Math.abs(i / 60 - 1), start = performance.now();
    const place = { clientX: box.left + box.width * share, clientY: box.top + box.height * 0.3 };
    chart.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...place }));
    await new Promise((drawn) => queueMicrotask(() => queueMicrotask(drawn)));
    chart.getBoundingClientRect();
    steps.push(performance.now() - start);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return [steps, frames];
}"""
INTERACT_STEP = """async (output) => {
  const picture = () => output.querySelector("img")?.src, before = picture(), start = performance.now();
  const key = { key: "ArrowRight", bubbles: true };
  output.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", key));
  while ([undefined, before].includes(picture())) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def first_paint(lab, browser):
    print_line("From running the cell", "To the first paint", "To the kernel being free", header=True)
    for rows in 1000, 1_000_000:
        cold, warm = [], []
        for _ in range(3):
            page = browser.new_page(viewport={"width": 1200, "height": 1400})
            notebook = lab.open(
                page, f"%load_ext nbeval\n{MAKE.format(rows=rows)}\n%evaluate y scores", "%evaluate y scores"
            )
            cold.append(page.evaluate(UNTIL_PAINTED, 0))
            warm += [page.evaluate(UNTIL_PAINTED, 1) for _ in range(2)]
            notebook.close()
            page.close()
        for name, times in ("A cold kernel, with imports and data", cold), ("A warm kernel", warm):
            print_line(f"{name}, {rows:,} rows", *(f"{figure(each)} ms" for each in np.median(times, axis=0)))


def interact_step(lab, page):
    notebook = lab.open(page, f"{MAKE.format(rows=1000)}\n{INTERACT}")
    output = notebook.run(0).first
    output.locator("img").wait_for()
    return statistics.median(output.evaluate(INTERACT_STEP) for _ in range(9))


def drag(page, panel):
    chart = page.locator(f"[data-panel={panel}] .nb-chart").first
    chart.hover()
    page.mouse.down()
    before = page.locator(".nbeval").inner_text()
    steps, frames = chart.evaluate(DRAG)
    assert page.locator(".nbeval").inner_text() != before, f"the drag on {panel} moved nothing"
    page.mouse.up()
    return statistics.median(steps), np.quantile(frames, 0.95), 1000 / statistics.mean(frames)


def drags(page, folder, peer):
    truth, scores = scored(1_000_000)
    random = np.random.default_rng(1)
    report = nbeval.evaluate(truth, scores, weights=random.random(len(truth)))
    slices = report.by(labelled(len(truth), 200)[0].astype(str))
    rivals = {
        f"model {i}": nbeval.evaluate(truth, scores + random.normal(0, 0.03 * i, len(truth)))
        for i in range(5)
    }
    cases = [
        ("Threshold tab", report, "Threshold", ["scores", "roc", "precision_recall"]),
        ("Costs tab", report, "Costs", ["cost", "hull", "gain"]),
        ("Slices tab, 200 slices", slices, "Slices", ["scores"]),
        ("Comparison of 5 models", nbeval.compare(rivals, metric="roc_auc"), "Curves", ["roc"]),
    ]
    print_line(
        "A drag on 1M rows",
        "One step",
        "Times faster",
        "Slowest 5% of frames",
        "Frames a second",
        header=True,
    )
    for name, result, tab, panels in cases:
        page.goto(result.to_html(folder / "page.html").as_uri())
        page.get_by_role("button", name=tab, exact=True).click()
        for panel in panels:
            step, slow, rate = drag(page, panel)
            print_line(
                f"{name}: {panel}", f"{step:.1f} ms", f"{peer / step:.0f}x", f"{slow:.0f} ms", f"{rate:.0f}"
            )


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as temporary:
        chromium = driver.launch(playwright)
        tab = chromium.new_page(viewport={"width": 1200, "height": 1400})
        with driver.jupyterlab(Path(temporary)) as server:
            first_paint(server, chromium)
            through_kernel = interact_step(server, tab)
            tab.goto("about:blank")
        print(f"\nOne step of `interact` with matplotlib, on 1,000 rows: {figure(through_kernel)} ms\n")
        drags(tab, Path(temporary), through_kernel)
