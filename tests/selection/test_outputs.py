import pickle
import re

import pytest

from tests.selection.examples import MAKERS, example


@pytest.mark.parametrize("name", MAKERS)
def test_every_result_has_a_figure_a_widget_a_table_and_a_steady_repr(name):
    result = example(name)
    for tab in result._card().tabs:
        figure = result.plot(tab.name)
        assert len(figure.axes) == sum(map(len, tab.rows))
    assert result.widget()._view
    assert not re.search(r"\bnan\b", repr(result))
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result) == repr(MAKERS[name]())
    assert copy.to_frame().equals(result.to_frame())
