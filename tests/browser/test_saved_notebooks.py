"""One notebook, run live in JupyterLab and then met in each way that a reader without its kernel would."""

from playwright.sync_api import expect

REPORT = """import nbeval
report = nbeval.evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])
report"""
RUN = """from sklearn.naive_bayes import GaussianNB
nbeval.cross_validate(GaussianNB(), [[i] for i in range(20)], [0] * 10 + [1] * 10, cv=2)"""


def test_a_live_widget_hides_its_own_picture_and_no_other(notebook):
    nb = notebook(REPORT, RUN, "display(report); report.plot()")
    for index, visible in enumerate([0, 0, 1]):
        output = nb.run(index)
        expect(output.locator(".nbeval")).to_have_count(1)
        expect(output.locator("img")).to_have_count(1 + visible)
        expect(output.locator("img:visible")).to_have_count(visible)
        expect(output.locator(".jp-OutputArea-child:visible")).to_have_count(1 + visible)
