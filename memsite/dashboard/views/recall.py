"""Why did the bot say that? The log of what was recalled, and a playground that explains a recall."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from memories.context.records import ContextRequest
from memories.errors import Refusal
from memories.models import Memory, RecallEntry
from memories.people import find_person
from memories.recall import Explanation, RecallRequest, Why, explain_recall
from memsite.dashboard.filters import RecallFilters
from memsite.dashboard.paging import page_of
from memsite.dashboard.prompting import try_prompt
from memsite.dashboard.visits import Visit, page

SHOWN_RECALLS = 20
SHOWN_RESULTS = 20  # of one recall in the log


class Question(forms.Form):
    user = forms.CharField(label=_("User id"), max_length=200)
    query = forms.CharField(label=_("Message"), widget=forms.TextInput({"data-key": "/", "data-help": _("Message")}))
    task = forms.CharField(label=_("Task"), required=False)
    conversation = forms.CharField(label=_("Conversation"), required=False, max_length=200)
    limit = forms.IntegerField(
        label=_("Limit"), required=False, min_value=1, max_value=50, widget=forms.NumberInput({"placeholder": 5})
    )
    as_of = forms.DateTimeField(
        label=_("As of"), required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    model = forms.CharField(label=_("Model name"), required=False, max_length=200)
    max_tokens = forms.IntegerField(label=_("Most tokens"), required=False, min_value=1)


@page()
def recalls(visit: Visit) -> HttpResponse:
    filters = RecallFilters(visit)
    kept = visit.rows(RecallEntry).filter(at__gt=timezone.now() - timedelta(visit.space.settings.recall_log_days))
    rows = filters.narrow(kept).select_related("person")
    listed = page_of(rows, visit.request.GET.get("after"), by="at", size=SHOWN_RECALLS)
    ids = [pk for entry in listed.rows for pk, _score in entry.results[:SHOWN_RESULTS]]
    memories = Memory.objects.beside(listed.rows).defer("vector").in_bulk(ids)
    entries = [
        (
            entry,
            [(memories.get(UUID(pk)), score) for pk, score in entry.results[:SHOWN_RESULTS]],
            entry.results[SHOWN_RESULTS:],
        )
        for entry in listed.rows
    ]
    return visit.render("playgrounds/recalls.html", "recalls", page=listed, entries=entries, filters=filters)


@page()
def playground(visit: Visit) -> HttpResponse:
    asked = visit.request.GET
    form = Question(asked if "query" in asked else None, initial={"user": asked.get("user")})
    explanation = prompt = None
    if form.is_valid():
        try:
            explanation, prompt = _explain(visit, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else "query", str(refusal))
        else:
            if explanation is None:
                form.add_error("user", _("This space has no user with that id."))
    return visit.render(
        "playgrounds/recall.html",
        "recall",
        form=form,
        explanation=explanation,
        prompt=prompt,
        score_parts=list(Why.model_fields),
    )


def _explain(
    visit: Visit, *, user: str, model: str, max_tokens: int | None, **asked: Any
) -> tuple[Explanation | None, dict[str, Any] | None]:
    person = find_person(space=visit.space, user=user)
    if person is None:
        return None, None
    request = RecallRequest(**{name: value for name, value in asked.items() if value})
    wanted = ContextRequest(recall=request, limit=asked["limit"], max_tokens=max_tokens, model=model, alias=user)
    return explain_recall(person=person, request=request), try_prompt(person, wanted)


urlpatterns = [path("recalls/", recalls, name="recalls"), path("recall/", playground, name="recall")]
