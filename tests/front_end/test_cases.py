from tests.front_end import cases


def test_the_cases_for_the_front_end_are_fresh():
    assert cases.FILE.read_text(encoding="utf-8") == cases.render(), "Run: python -m tests.front_end.cases"
