"""The ids under which a user is known, and erasing the user."""

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from conflicts.erasure import erase_user
from conflicts.merging import MergeNeeded, add_alias, remove_alias
from memories.models import Alias, Memory, Person
from memories.scope import space_scope
from memsite.dashboard.labels import label
from memsite.dashboard.paging import capped_count, page_of
from memsite.dashboard.views.users import render_user
from memsite.dashboard.visits import Visit, action, checked, page


class NamedAlias(forms.Form):
    alias = forms.CharField(label=_("Alias"), strip=False)  # a caller's id may end in a space


class NewAlias(forms.Form):
    alias = forms.CharField(label=_("Alias"))
    merge = forms.BooleanField(required=False)


@page()
def aliases(visit: Visit, person_id: int) -> HttpResponse:
    """`?merge=` names an alias row, whose user the operator is asked whether to merge into this one."""
    person, query = visit.find(Person, person_id), visit.request.GET
    listed = page_of(Alias.objects.of(person), query.get("after"), rising=True)
    offered = query.get("merge", "")
    other = visit.rows(Alias).exclude(person=person).filter(pk=offered).first() if offered.isdecimal() else None
    memories = capped_count(Memory.objects.of(other.person).filter(status=Memory.Status.ACTIVE)) if other else 0
    return render_user(visit, person, "aliases", page=listed, other=other, memories=memories)


@action()
def add(visit: Visit, person_id: int) -> HttpResponse:
    person, form = visit.find(Person, person_id), checked(NewAlias(visit.request.POST))
    try:
        merged = add_alias(
            space=visit.space, user=person.name, alias=form["alias"], actor=visit.actor, may_merge=form["merge"]
        )
    except MergeNeeded:
        with space_scope([visit.space]):
            holder = visit.rows(Alias).filter(name=form["alias"]).values_list("pk", flat=True).first()
        return visit.go("aliases", person_id, merge=holder)
    visit.tell(label("merge" if merged else "add_alias", "action"))
    return visit.go("aliases", person_id)


@action()
def remove(visit: Visit, person_id: int) -> HttpResponse:
    person = visit.find(Person, person_id)
    remove_alias(person=person, actor=visit.actor, **checked(NamedAlias(visit.request.POST)))
    visit.tell(label("remove_alias", "action"))
    return visit.go("aliases", person_id)


@action()
def erase(visit: Visit, person_id: int) -> HttpResponse:
    erase_user(person=visit.find(Person, person_id), actor=visit.actor)
    visit.tell(label("erase_user", "action"))
    return visit.go("users")


urlpatterns = [
    path("users/<int:person_id>/aliases/", aliases, name="aliases"),
    path("users/<int:person_id>/aliases/add/", add, name="add-alias"),
    path("users/<int:person_id>/aliases/remove/", remove, name="remove-alias"),
    path("users/<int:person_id>/erase/", erase, name="erase-user"),
]
