"""What waits for a decision, what was decided, and the jobs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from conflicts.decisions import undo_decision
from conflicts.erasure import confirm_erasure, reject_erasure
from conflicts.jobs import retry_job
from conflicts.models import OPERATOR, Conflict, Decision, ErasureRequest, Job, Pending
from conflicts.pending import confirm_pending, confirmed_wording, reject_pending
from conflicts.review import Keep, resolve_conflict, undo_resolution
from memories.models import Memory
from memsite.admin.acts import Act, ActForm, for_owner
from memsite.admin.base import RowAdmin
from memsite.admin.remembered import TEXT_BOX
from memsite.admin.site import site
from memsite.dashboard.forms import Wording

KEEP = {"new": _("Keep new"), "old": _("Keep old"), "both": _("Keep both"), "merged": _("Write one text for both")}


class ResolveForm(ActForm):
    keep = forms.ChoiceField(label=_("Verdict"), choices=list(KEEP.items()))
    dimension = forms.CharField(label=_("What tells them apart"), required=False, max_length=200)
    content = Wording(label=_("Merged text"), required=False, widget=TEXT_BOX)
    note = forms.CharField(label=_("Note"), required=False, max_length=2000)
    seen_version = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self, request: Any, row: Any) -> None:
        self.initial = {"seen_version": row.version, "dimension": row.dimension, "note": row.note}


class RewordForm(ActForm):
    content = Wording(label=_("Wording"), widget=TEXT_BOX)

    def prepare(self, request: Any, row: Any) -> None:
        self.initial = {"content": confirmed_wording(row)}


def _keep(keep: Keep) -> Act:
    """For open conflicts only, so that a list that has gone stale cannot overrule a colleague."""

    def run(conflict: Conflict, actor: str) -> None:
        for_owner(resolve_conflict, "conflict_id")(conflict, keep=keep, seen_version=conflict.version, actor=actor)

    return Act(f"keep_{keep}", KEEP[keep], run, lambda conflict: conflict.open)


def _sides(conflicts: Sequence[Conflict]) -> list[str]:
    return [f"{label}: {memory}" for label, memory in ((_("Old"), conflicts[0].old), (_("New"), conflicts[0].new))]


def _covered(requests: Sequence[ErasureRequest]) -> list[str]:
    ids = [pk for request in requests for pk in request.covered]
    tables = (Memory.objects.beside(requests), Pending.objects.beside(requests))
    return [text for rows in tables for text in rows.filter(pk__in=ids).values_list("content", flat=True)]


def _is_waiting(row: Any) -> bool:
    return row.status == "waiting"


class QueueAdmin(RowAdmin):
    def console_url(self, row: Any) -> str:
        return f"{super().console_url(row)}?item={row.pk}"


@admin.register(Conflict, site=site)
class ConflictAdmin(QueueAdmin):
    columns = ("verdict", "old", "new", "open", "judge", "at")
    filters = ("open", "verdict", "at")
    search_fields = ("old__content", "new__content", "reason", "note")
    console_page = "log"
    acts = (
        _keep("new"),
        _keep("old"),
        _keep("both"),
        Act(
            "resolve",
            _("Decide or overrule"),
            for_owner(resolve_conflict, "conflict_id"),
            form=ResolveForm,
            details=_sides,
        ),
        Act("undo", _("Undo"), for_owner(undo_resolution, "conflict_id"), lambda conflict: conflict.judge == OPERATOR),
    )


@admin.register(Pending, site=site)
class PendingAdmin(QueueAdmin):
    columns = ("content", "status", "reason", "created_at")
    filters = ("status", "type", "created_at")
    search_fields = ("content", "question")
    console_page = "pending"
    acts = (
        Act("confirm", _("Confirm"), for_owner(confirm_pending, "pending_id"), _is_waiting),
        Act("reword", _("Edit, then confirm"), for_owner(confirm_pending, "pending_id"), _is_waiting, form=RewordForm),
        Act("reject", _("Reject"), for_owner(reject_pending, "pending_id"), _is_waiting),
    )


@admin.register(Decision, site=site)
class DecisionAdmin(RowAdmin):
    columns = ("kind", "actor", "undone", "at")
    filters = ("kind", "undone", "at")
    search_fields = ("actor",)
    acts = (Act("undo", _("Undo"), for_owner(undo_decision, "decision_id"), lambda decision: not decision.undone),)


@admin.register(ErasureRequest, site=site)
class ErasureRequestAdmin(RowAdmin):
    columns = ("quote", "status", "reach", "created_at")
    console_page, console_key = "message", "message_id"
    acts = (
        Act(
            "confirm",
            _("Erase for good"),
            for_owner(confirm_erasure, "request_id"),
            _is_waiting,
            warning=_(
                "What these requests cover goes, as listed below, with its messages' words. This cannot be undone."
            ),
            details=_covered,
        ),
        Act("reject", _("Reject"), for_owner(reject_erasure, "request_id"), _is_waiting),
    )


@admin.register(Job, site=site)
class JobAdmin(RowAdmin):
    columns = ("created_at", "status", "priority", "attempts", "error")
    console_page = "overview"
    acts = (Act("retry", _("Run again"), for_owner(retry_job, "job_id"), lambda job: job.status == Job.Status.FAILED),)
