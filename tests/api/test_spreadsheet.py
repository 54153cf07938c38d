import csv
import io
import re

import pytest

from api.spreadsheet import csv_lines


def written(*cells):
    return "".join(csv_lines(["列"], [cells]))


@pytest.mark.parametrize(
    "cell", ["=1+1", "+1", "-1", "@A1", "  =1", "\t=1", "\r\n=1", "＝1", "a;=1;", 'a;"=1', "a\n-1"]
)
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_starts_a_formula_whatever_separates_the_columns(cell, separator):
    rows = csv.reader(io.StringIO(written("x", cell), newline=""), delimiter=separator)
    assert not [read for row in rows for read in row if re.match(r"\s*[=+\-@＝]", read)]


def test_plain_text_and_numbers_are_left_alone_behind_a_byte_order_mark():
    text = written('预算, "10万"', "a-b=c; d", -5, None)
    assert text.encode().startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(text[1:]))) == [["列"], ['预算, "10万"', "a-b=c; d", "-5", ""]]
