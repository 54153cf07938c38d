"""CSV that Excel opens in any language, and in which no cell can be a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the system's legacy encoding

# Where semicolons or tabs separate the columns, Excel also starts a cell after one of those, or after a line break.
# East Asian versions take the full-width signs for formulas too.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|\")*+[=+\-@＝＋－＠])")


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(_FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def csv_download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    """`rows` is read after the view has returned, so it must open its own scope."""
    response = StreamingHttpResponse(csv_lines(header, rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
