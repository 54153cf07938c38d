"""What the cards and the bulk bars post."""

from typing import get_args

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from conflicts.models import Conflict, Decision, Pending
from conflicts.pending import confirm_pending, reject_pending
from conflicts.review import Keep, resolve_conflict
from conflicts.splitting import keep_whole, split_memory
from memories.models import Memory
from memories.scope import person_scope
from memsite.dashboard.deciding import decide_items, undo_decisions
from memsite.dashboard.forms import Wording, choice_of
from memsite.dashboard.visits import Visit, action, checked


class Resolution(forms.Form):
    choice = choice_of(*get_args(Keep))
    dimension = forms.CharField(label=_("What tells them apart"), required=False, max_length=200)
    note = forms.CharField(label=_("Note"), required=False, max_length=2000)
    content = Wording(label=_("Merged text"), required=False)


class Answer(forms.Form):
    choice = choice_of("confirm", "reject")
    content = Wording(label=_("Wording"), required=False)


class Parts(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        return [wording for part in value or [] if (wording := Wording(required=False).clean(part))]


class Division(forms.Form):
    choice = choice_of("split", "whole")
    part = Parts(label=_("Parts"), required=False)


@action()
def decide_conflicts(visit: Visit) -> HttpResponse:
    form = checked(Resolution(visit.request.POST))

    def decide(conflict: Conflict, version: int) -> Decision:
        return resolve_conflict(
            person=conflict.person,
            conflict_id=conflict.pk,
            keep=form["choice"],
            dimension=form["dimension"] if "dimension" in visit.request.POST else conflict.dimension,
            note=form["note"] if "note" in visit.request.POST else conflict.note,
            content=form["content"] if form["choice"] == "merged" else "",
            seen_version=version,
            actor=visit.actor,
        )

    def describe(conflict: Conflict) -> str:
        with person_scope(conflict.person):
            return conflict.new.content

    return decide_items(visit, Conflict, decide, describe=describe)


@action()
def decide_pending(visit: Visit) -> HttpResponse:
    form = checked(Answer(visit.request.POST))
    content = None if "bulk" in visit.request.POST else form["content"]

    def decide(item: Pending, _version: int) -> Decision:
        if form["choice"] == "reject":
            return reject_pending(person=item.person, pending_id=item.pk, actor=visit.actor)
        return confirm_pending(person=item.person, pending_id=item.pk, content=content, actor=visit.actor)[0]

    return decide_items(visit, Pending, decide)


@action()
def decide_compound(visit: Visit) -> HttpResponse:
    form = checked(Division(visit.request.POST))

    def decide(memory: Memory, seen_as_compound: int) -> Decision:
        if form["choice"] == "whole":
            return keep_whole(person=memory.person, memory_id=memory.pk, actor=visit.actor)
        seen = bool(seen_as_compound)
        return split_memory(
            person=memory.person, memory_id=memory.pk, parts=form["part"], actor=visit.actor, seen_as_compound=seen
        )[0]

    return decide_items(visit, Memory, decide)


urlpatterns = [
    path("conflicts/decide/", decide_conflicts, name="decide-conflicts"),
    path("pending/decide/", decide_pending, name="decide-pending"),
    path("compound/decide/", decide_compound, name="decide-compound"),
    path("undo/", action()(undo_decisions), name="undo"),
]
