import io
import json
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from api.formats import scanning
from api.formats.scanning import Fault, Scanner

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text('a"\\\n[]{},中😀'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab"), inner),
    max_leaves=8,
)


def scan(text, chunk=scanning.CHUNK):
    with patch.object(scanning, "CHUNK", chunk):
        return [
            None if isinstance(item.value, Fault) else item.value
            for item in Scanner(io.StringIO(text)).records(["results"])
        ]


@settings(derandomize=True, deadline=None)
@given(st.lists(VALUES), st.integers(1, 9), st.sampled_from([None, 1]))
def test_an_array_reads_the_same_wherever_the_chunks_end(values, chunk, indent):
    assert scan(json.dumps(values, indent=indent), chunk) == values


@settings(derandomize=True, deadline=None)
@given(st.text('[]{}",:\\\n 1a', max_size=40), st.integers(1, 9))
def test_any_text_is_read_to_its_end(text, chunk):
    assert len(scan(text, chunk)) <= len(text) + 1


def test_a_broken_element_is_passed_over():
    assert scan('[{"a": 1}, {"b": "]\\"}" oops [1]}, {"c": 3},]', 4) == [{"a": 1}, None, {"c": 3}]


def test_a_file_that_is_cut_off_gives_what_came_before():
    assert scan('[{"a": 1}, {"b": [')[:2] == [{"a": 1}, None]


def test_an_oversized_record_is_passed_over_and_an_oversized_wrapper_is_streamed(monkeypatch):
    monkeypatch.setattr(scanning, "MAX_RECORD_CHARACTERS", 50)
    assert scan(json.dumps({"results": [{"a": 1}, {"b": "x" * 200}, {"c": 3}]}), 8) == [{"a": 1}, None, {"c": 3}]
