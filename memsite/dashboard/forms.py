"""Form fields that several pages use."""

from typing import Any

from django import forms


class Wording(forms.CharField):
    """The text of a memory. Browsers send line breaks as CRLF, which would make an untouched text look edited."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def choice_of(*values: str) -> forms.ChoiceField:
    """Which button was pressed."""
    return forms.ChoiceField(choices=[(value, value) for value in values])
