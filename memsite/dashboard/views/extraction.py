"""The extraction playground: what the space's engine would make of a conversation. Nothing is stored."""

import re

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from conflicts.intake import Incoming
from conflicts.preview import preview_messages
from memories.engines.choice import engine_name
from memsite.dashboard.access import Role
from memsite.dashboard.forms import Wording
from memsite.dashboard.visits import Visit, action, checked, page

_SPEAKER = re.compile(r"^(user|assistant|用户|助手)[:：]", re.IGNORECASE | re.MULTILINE)


class Transcript(forms.Form):
    text = Wording(label=_("Conversation"), max_length=20_000)


@page(Role.CURATOR)
def extraction(visit: Visit) -> HttpResponse:
    return visit.render("playgrounds/extraction.html", "extraction", engine=engine_name(visit.space))


@action()
def extract(visit: Visit) -> HttpResponse:
    text = checked(Transcript(visit.request.POST))["text"]
    preview = preview_messages(space=visit.space, messages=_turns(text))
    response = visit.render(
        "playgrounds/extraction.html", "extraction", engine=engine_name(visit.space), text=text, preview=preview
    )
    response["HX-Push-Url"] = "false"
    return response


def _turns(text: str) -> list[Incoming]:
    """Text before the first "User:" or "Assistant:" is the user's."""
    pieces = ["user", *_SPEAKER.split(text)]
    return [
        Incoming("user" if speaker.lower() in ("user", "用户") else "assistant", words.strip())
        for speaker, words in zip(pieces[::2], pieces[1::2], strict=True)
        if words.strip()
    ]


urlpatterns = [path("extraction/", extraction, name="extraction"), path("extraction/try/", extract, name="extract")]
