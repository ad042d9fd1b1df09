import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"


@pytest.fixture(scope="session")
def reference():
    """Reads a table of public data and the values that other tools give for it: `table, expected = ...`."""
    import pandas as pd

    if not REFERENCE.is_dir():
        pytest.skip("the optional reference data isn't here")
    expected = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))
    return lambda name: (pd.read_csv(REFERENCE / name, engine="pyarrow"), expected.get(name))
