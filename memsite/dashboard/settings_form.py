"""A form with a field for each of `SpaceSettings`. A new setting needs only its words, in `SECTIONS`."""

from collections.abc import Iterator
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from memories.space_settings import SpaceSettings
from memsite.dashboard.labels import label

SECTIONS: list[tuple[Any, dict[str, tuple[Any, Any]]]] = [
    (
        _("Reading messages"),
        {
            "time_zone": (_("Time zone"), _("For the times on these pages, and for messages that state no offset.")),
            "engine": (_("Engine"), _("A hosted engine is sent this space's messages.")),
            "share_corrections": (
                _("Share corrections between users"),
                _("A hosted engine's prompt may show decisions that were made for other users."),
            ),
        },
    ),
    (
        _("Ranking"),
        {
            "relevance_weight": (_("Weight of relevance"), _("How well a memory fits the query.")),
            "recency_weight": (_("Weight of recency"), _("How lately it was said.")),
            "importance_weight": (_("Weight of importance"), _("How much it matters, whatever the query.")),
        },
    ),
    (
        _("Forgetting"),
        {
            "demote_days": (_("Days until a memory fades"), _("Since it was last stored, repeated or recalled.")),
            "archive_days": (_("Further days until it is archived"), _("An archived memory can be restored.")),
            "lasting_importance": (_("Importance that lasts"), _("From here up a memory never fades, as if pinned.")),
            "short_life_hours": (
                _("Short life, in hours"),
                _("If set, memories are archived this soon, recalled or not."),
            ),
        },
    ),
    (
        _("Keeping data"),
        {
            "pending_days": (_("Days that a pending item waits"), _("After that it expires.")),
            "message_days": (_("Days that messages are kept"), _("Leave it empty to keep them for ever.")),
            "recall_log_days": (_("Days of recall log"), _("With 0, no log is kept.")),
        },
    ),
]
WORDS = {name: words for _title, section in SECTIONS for name, words in section.items()}


class SettingsForm(forms.Form):
    """It only reads the types. `SpaceSettings` checks the values, and `cleaned_data["settings"]` is the result."""

    def __init__(self, data: Any = None, *, settings: SpaceSettings) -> None:
        super().__init__(data, initial=settings.model_dump(mode="json"))
        for name, schema in SpaceSettings.model_json_schema()["properties"].items():
            field = self.fields[name] = _field(name, schema, self.initial[name])
            field.label, field.help_text = WORDS.get(name, (schema["title"], ""))

    def clean(self) -> dict[str, Any]:
        try:
            return {} if self.errors else {"settings": SpaceSettings.model_validate(self.cleaned_data)}
        except ValidationError as error:
            for fault in error.errors():
                self.add_error(str(fault["loc"][0]) if fault["loc"] else None, fault["msg"])
            return {}

    def sections(self) -> Iterator[tuple[Any, list[forms.BoundField]]]:
        for title, section in SECTIONS:
            yield title, [self[name] for name in section]
        if others := [self[name] for name in self.fields if name not in WORDS]:
            yield _("Other"), others


def _field(name: str, schema: dict[str, Any], current: Any) -> forms.Field:
    required = "anyOf" not in schema
    schema = schema if required else schema["anyOf"][0]
    if name == "time_zone":
        return forms.ChoiceField(choices=[(zone, zone) for zone in sorted(available_timezones() | {current})])
    if "enum" in schema:
        options = [(value, label(value, "judge") if value else _("As the service is set")) for value in schema["enum"]]
        return forms.ChoiceField(choices=options, required=False)
    if schema["type"] == "boolean":
        return forms.BooleanField(required=False)
    if schema["type"] == "string":
        return forms.CharField(required=False)
    number = forms.IntegerField if schema["type"] == "integer" else forms.FloatField
    lowest = schema.get("minimum", schema.get("exclusiveMinimum"))
    return number(required=required, min_value=lowest, max_value=schema.get("maximum"))
