import json
from base64 import b64decode
from io import BytesIO

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from PIL import Image
from scipy import sparse
from sklearn.datasets import load_digits

from nbeval.core.inputs.reading import read_predictions
from nbeval.results.rows import cell_rows, page_of_rows, take_rows
from nbeval.views.wire import pack

Y, SCORES = [0, 0, 0, 1, 1, 1], [0.6, 0.9, 0.1, 0.3, 0.05, 0.8]
TABLE = {"amount": [10.5, 123456.78, 3.0, None, 5.0, 6.0], "note": list("abcdef")}


def first_page(data, size=6):
    rows = read_predictions(np.arange(size) % 2, np.arange(size) % 2)
    return page_of_rows(rows, data, np.arange(size), 0)


def test_the_most_confident_mistakes_come_first():
    rows = read_predictions(Y, SCORES)
    assert cell_rows(rows, 0, 1).tolist() == [1, 0]
    assert cell_rows(rows, 1, 0).tolist() == [4, 3]
    assert cell_rows(rows.seen_from(0), 1, 0).tolist() == [4, 3]
    assert cell_rows(rows, None, None).tolist() == [4, 1, 3, 0, 2, 5]


def test_scores_packed_near_zero_keep_their_order():
    rows = read_predictions([1, 1, 1, 0], [1e-30, 1e-50, 1e-40, 0.9])
    assert cell_rows(rows, 1, 0).tolist() == [1, 2, 0]


def test_many_classes_are_ordered_by_the_score_of_the_predicted_class():
    scores = [[0.2, 0.5, 0.3], [0.1, 0.8, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8]]
    assert cell_rows(read_predictions([0, 0, 1, 2], scores), 0, 1).tolist() == [1, 0]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch])
def test_frames_keep_their_type(make):
    data = make(TABLE)
    part = take_rows(data, np.array([4, 1]))
    assert type(part) is type(data)
    assert np.asarray(part["note"]).tolist() == ["e", "b"]
    amount, note = first_page(data).fields[3:]
    assert amount == ("amount", "number", ["10.5", "123456.78", "3", "–", "5", "6"])
    assert note == ("note", "word", list("abcdef"))


@pytest.mark.parametrize("make", [list, tuple, np.array, pd.Series, pl.Series, pa.array, pd.Categorical])
def test_texts_are_shown_whatever_holds_them(make):
    assert first_page(make(list("abcdef"))).fields[-1].texts == list("abcdef")


@pytest.mark.parametrize("make", [sparse.coo_matrix, sparse.csr_array, sparse.csc_matrix])
def test_sparse_rows_list_what_is_not_zero(make):
    data = make(np.eye(6) * 2)
    assert take_rows(data, np.array([3])).toarray().tolist() == [[0, 0, 0, 2, 0, 0]]
    assert first_page(data).fields[-1].texts[3] == "3: 2"


def test_records_and_nested_lists_become_columns():
    frame = pd.DataFrame(TABLE)
    for data in frame.to_dict("records"), frame.to_numpy().tolist(), frame.to_records(index=False):
        assert first_page(data).fields[-1].texts == list("abcdef")


def test_a_page_names_rows_by_their_index_past_dropped_rows():
    data = pd.DataFrame(TABLE, index=list("uvwxyz"))
    rows = read_predictions(Y, [np.nan, *SCORES[1:]], missing="drop")
    page = page_of_rows(rows, data, cell_rows(rows, 1, 0), 0)
    assert [field.texts for field in page.fields[:4]] == [
        ["y", "x"],
        ["1"] * 2,
        ["0"] * 2,
        ["0.050", "0.300"],
    ]
    assert page_of_rows(rows, None, cell_rows(rows, 1, 0), 0).fields[0].texts == ["4", "3"]


def test_scores_near_the_ends_are_short_but_never_pass_for_certain():
    rows = read_predictions([0, 0, 1], [1.0, 1 - 1e-12, 3e-20])
    assert page_of_rows(rows, None, np.arange(3), 0).fields[3].texts == ["1.000", ">0.9999", "3e-20"]


def test_pages_cover_every_row_once_and_an_empty_cell_has_one_page():
    rows = read_predictions([0, 1] * 13, [0, 1] * 13)
    pages = [page_of_rows(rows, None, np.arange(26), page) for page in range(3)]
    assert [text for page in pages for text in page.fields[0].texts] == list(map(str, range(26)))
    for data in None, ["a"] * 26, np.ones((26, 8, 8)), pd.DataFrame({"a": range(26)}):
        assert page_of_rows(rows, data, cell_rows(rows, 0, 1), 5)[:3] == (0, 0, 1)


def test_a_page_is_small_whatever_the_data():
    for data in pd.DataFrame(np.ones((6, 5000))), ["word " * 100_000] * 6, np.ones((6, 1000, 1000), np.uint8):
        assert len(json.dumps(pack(first_page(data)))) < 10_000
    assert first_page(np.ones((6, 5000))).hint == "The first 40 of 5,000 columns."


def test_digits_are_pictures_in_every_form():
    digits = load_digits()
    images, colour = digits.images[:40], np.stack([digits.images[:40]] * 3, axis=-1)
    frame = pd.DataFrame(digits.data[:40], columns=digits.feature_names)
    for data in (
        images,
        list(images),
        images / 16,
        digits.data[:40],
        frame,
        colour,
        colour.transpose(0, 3, 1, 2),
    ):
        picture = Image.open(BytesIO(b64decode(first_page(data, 40).images[7].partition(",")[2])))
        assert np.abs(np.asarray(picture.convert("L")) - images[7] / 16 * 255).max() <= 0.5


def test_other_rows_of_64_numbers_are_not_pictures():
    random = np.random.default_rng(0)
    noise = random.normal(size=(40, 64))
    for data in noise, noise.cumsum(axis=1), random.poisson(2, (40, 64)), np.zeros((40, 64)):
        assert first_page(data, 40).images is None
