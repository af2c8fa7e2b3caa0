"""An engine cuts a column into batches wherever it likes, so one may hold nothing, or nothing that can be read."""

import pyarrow as pa
import pytest

from python_udfs.runtime.registry import all_udfs

OF_TEXT = [udf for udf in all_udfs().values() if not udf.is_row_wise and set(udf.takes) <= {pa.string(), pa.bool_()}]
ADVERTS = [
    "Skua Marine repairs harbour walls, slipways and moorings along the coast.",
    "Divers wanted in Truro for salvage work, from £30,000 a year, with 3 years of experience",
]


@pytest.mark.parametrize("udf", OF_TEXT, ids=lambda udf: udf.name)
@pytest.mark.parametrize("text", [None, "", " ", "-", "the", "Hotel", "旅館", *ADVERTS])
def test_a_row_alone_in_its_batch_is_read_as_it_is_among_others(udf, text):
    def read(*texts):
        columns = [pa.array(texts if kind == pa.string() else [True] * len(texts), kind) for kind in udf.takes]
        return udf(*columns).to_pylist()

    assert read(text) == read(text, "12 Quarry Lane")[:1]
    for before in ADVERTS:
        assert read(text) == read(before, text)[1:]
    assert read() == []
