from memories.language.layout import cut_lines, listed_items


def test_lines_lose_their_markers_and_outer_spaces():
    text = "Plans:\r\n\r\n  - swim \n2) 3.5 km\n1.跑步"
    lines = [(text[line.start : line.end], line.listed) for line in cut_lines(text)]
    assert lines == [("Plans:", False), ("swim", True), ("3.5 km", True), ("跑步", True)]


def test_a_number_that_opens_a_line_is_no_marker():
    assert listed_items("3.5 km is far\n-4 degrees\n1. tea") == ["tea"]
