"""Users, their memories and what they said."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from conflicts.editing import add_memory, edit_memory
from conflicts.erasure import erase_memory, erase_user
from conflicts.merging import add_alias, remove_alias
from conflicts.splitting import keep_whole, split_memory
from memories.chains import ancestor_ids
from memories.models import Alias, Conversation, Link, Memory, Message, Person, RecallEntry, Source
from memories.models.people import owned_models
from memsite.admin.acts import Act, ActForm, for_owner
from memsite.admin.base import RowAdmin
from memsite.admin.filters import UserChoice
from memsite.admin.site import site
from memsite.dashboard.access import Role
from memsite.dashboard.forms import Wording
from memsite.dashboard.paging import capped_count
from memsite.dashboard.templatetags.console import capped
from memsite.dashboard.views.memories import SWITCHES, Edit, NewMemory

TEXT_BOX = forms.Textarea({"rows": 4})


class EditForm(ActForm, Edit):
    content = Wording(label=_("Wording"), widget=TEXT_BOX)

    def prepare(self, request: Any, row: Any) -> None:
        self.initial = {"content": row.content, "importance": row.importance}


class AddForm(EditForm, NewMemory):
    pinned = forms.BooleanField(label=_("Pinned"), required=False)

    def prepare(self, request: Any, row: Any) -> None:
        self.initial = {"importance": 0.5}
        self.fields = {"person": UserChoice(request, Role.CURATOR), **self.fields}


class SplitForm(ActForm):
    parts = Wording(label=_("Parts"), help_text=_("One fact to a line."), widget=TEXT_BOX)

    def clean_parts(self) -> list[str]:
        return [line for line in self.cleaned_data["parts"].splitlines() if line.strip()]


class AliasForm(ActForm):
    alias = forms.CharField(label=_("Other id"))
    may_merge = forms.BooleanField(
        label=_("Merge"),
        required=False,
        help_text=_("If that id holds data, merge it into this user's. This cannot be undone."),
    )


def _counts_of_rows(people: Sequence[Person]) -> list[str]:
    counts = {model: capped_count(model.objects.across_users().filter(person__in=people)) for model in owned_models()}
    return [f"{capfirst(model._meta.verbose_name_plural)}: {capped(count)}" for model, count in counts.items() if count]


def _earlier_versions(memories: Sequence[Memory]) -> list[str]:
    ids = set().union(*map(ancestor_ids, memories)) - {memory.pk for memory in memories}
    return list(Memory.objects.beside(memories).filter(pk__in=ids).order_by("id").values_list("content", flat=True))


def _is_current(memory: Memory) -> bool:
    return memory.status != Memory.Status.SUPERSEDED


def _switch(name: str, label: Any) -> Act:
    values = SWITCHES[name]

    def would_change(memory: Memory) -> bool:
        return _is_current(memory) and any(getattr(memory, field) != value for field, value in values.items())

    return Act(name, label, for_owner(edit_memory, "memory_id", **values), would_change)


@admin.register(Person, site=site)
class PersonAdmin(RowAdmin):
    columns = ("name", "created_at", "changed_at")
    filters = ("changed_at",)
    search_help_text = _("Any of a user's ids, or a part of one.")
    console_page, console_key = "user", "pk"
    acts = (
        Act(
            "alias",
            _("Add an id, or merge"),
            lambda person, **values: add_alias(space=person.space, user=person.name, **values),
            form=AliasForm,
        ),
        Act(
            "erase",
            _("Erase for good"),
            lambda person, actor: erase_user(person=person, actor=actor),
            warning=_("All that is stored about these users goes, as listed below. This cannot be undone."),
            details=_counts_of_rows,
        ),
    )

    def get_search_results(self, request: Any, queryset: Any, search_term: str) -> tuple[Any, bool]:
        named = Alias.objects.across_users().filter(name__icontains=search_term.strip()).values("person_id")
        return queryset.filter(Q(pk__in=named) if search_term else Q()), False


@admin.register(Alias, site=site)
class AliasAdmin(RowAdmin):
    acts = (
        Act(
            "remove",
            _("Free the id"),
            lambda alias, actor: remove_alias(person=alias.person, alias=alias.name, actor=actor),
            warning=_("These ids will no longer lead to their users, who keep all their data."),
        ),
    )


@admin.register(Memory, site=site)
class MemoryAdmin(RowAdmin):
    columns = ("content", "status", "type", "importance", "pinned", "stated_at")
    filters = ("status", "type", "pinned", "compound", "created_at")
    search_fields = ("content",)
    console_page, console_key = "memory", "pk"
    acts = (
        Act("add", _("Add a memory"), lambda **values: add_memory(**values).memory, form=AddForm),
        Act("edit", _("Edit"), for_owner(edit_memory, "memory_id"), _is_current, form=EditForm),
        _switch("pin", _("Pin")),
        _switch("unpin", _("Unpin")),
        _switch("archive", _("Archive")),
        _switch("restore", _("Restore")),
        Act("split", _("Split"), for_owner(split_memory, "memory_id"), _is_current, form=SplitForm),
        Act(
            "whole",
            _("It is one fact"),
            for_owner(keep_whole, "memory_id"),
            lambda memory: memory.compound and _is_current(memory),
        ),
        Act(
            "erase",
            _("Erase for good"),
            for_owner(erase_memory, "memory_id"),
            warning=_(
                "These memories go, with any earlier versions listed below, the words that they quote, the conflicts,"
                " decisions and pending items about them, and their users' recall logs. This cannot be undone."
            ),
            details=_earlier_versions,
            order="pk",  # a later version would take an earlier one along before its turn
        ),
    )


@admin.register(Link, site=site)
class LinkAdmin(RowAdmin):
    columns = ("kind", "old", "new", "at")
    search_fields = ("old__content", "new__content")
    console_page, console_key = "memory", "new_id"


@admin.register(Source, site=site)
class SourceAdmin(RowAdmin):
    columns = ("quote", "memory", "message")
    console_page, console_key = "message", "message_id"


@admin.register(Conversation, site=site)
class ConversationAdmin(RowAdmin):
    columns = ("id", "name", "alias", "summary")
    console_page, console_key = "conversation", "pk"


@admin.register(Message, site=site)
class MessageAdmin(RowAdmin):
    columns = ("content", "role", "at", "conversation")
    filters = ("role", "at")
    search_fields = ("content", "key")
    console_page, console_key = "message", "pk"


@admin.register(RecallEntry, site=site)
class RecallAdmin(RowAdmin):
    columns = ("query", "at", "conversation", "milliseconds")
    filters = ("at",)
    console_page = "recalls"
