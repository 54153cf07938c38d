"""Spaces, keys, operators and the service's own tables."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from api.keys import revoke_key
from api.models import ApiKey
from conflicts.models import Delivery, Webhook
from conflicts.webhooks.managing import delete_webhook, redeliver, switch_webhook
from memories.audit import audit_space
from memories.models import AuditEntry, Installation, Membership, Space, Tally
from memories.spaces import get_or_create_space
from memsite.admin.acts import Act, ActForm
from memsite.admin.base import RowAdmin
from memsite.admin.site import site
from memsite.dashboard.access import Role, roles_of
from memsite.dashboard.operators import set_role
from memsite.dashboard.views.management import NewRole
from memsite.runtime.models import Heartbeat


class SpaceForm(ActForm):
    name = forms.CharField(label=_("Name"))


class RoleForm(ActForm, NewRole):
    space = forms.ModelChoiceField(Space.objects.order_by("name"), label=_("Space"))
    field_order = ["space", "role"]


def _staff_act(name: str, label: Any, *, is_staff: bool) -> Act:
    @transaction.atomic
    def run(operator: User, actor: str) -> None:
        operator.is_staff = is_staff
        operator.save(update_fields=["is_staff"])
        for space in roles_of(operator):
            audit_space(space=space, actor=actor, action=name, targets=[operator.pk])

    def applies(operator: User) -> bool:
        return not operator.is_superuser and operator.is_staff != is_staff

    return Act(name, label, run, applies)


@admin.register(Installation, Heartbeat, site=site)
class AdministratorsOnly(RowAdmin):
    role = Role.ADMINISTRATOR


@admin.register(Space, site=site)
class SpaceAdmin(RowAdmin):
    acts = (Act("add", _("Create space"), get_or_create_space, form=SpaceForm, role=Role.ADMINISTRATOR),)


@admin.register(ApiKey, site=site)
class KeyAdmin(AdministratorsOnly):
    columns = ("name", "prefix", "can_curate", "rate_limit", "created_at", "revoked_at")
    filters = ("can_curate",)
    console_page = "keys"
    acts = (
        Act(
            "revoke",
            _("Revoke"),
            lambda key, actor: revoke_key(space=key.space, name=key.name, actor=actor),
            lambda key: not key.revoked_at,  # else its name may be that of a newer key
            warning=_("These keys stop working at once. This cannot be undone."),
        ),
    )


@admin.register(Webhook, site=site)
class WebhookAdmin(AdministratorsOnly):
    """Its URL is hidden with its secret, since many a receiver's URL holds a token."""

    columns = ("id", "events", "enabled", "created_at")
    console_page = "webhooks"
    acts = (
        Act(
            "enable",
            _("Switch on"),
            lambda hook, actor: switch_webhook(webhook=hook, enabled=True, actor=actor),
            lambda hook: not hook.enabled,
        ),
        Act(
            "disable",
            _("Switch off"),
            lambda hook, actor: switch_webhook(webhook=hook, enabled=False, actor=actor),
            lambda hook: hook.enabled,
        ),
        Act(
            "erase",
            _("Delete"),
            lambda hook, actor: delete_webhook(webhook=hook, actor=actor),
            warning=_("These webhooks go, with their deliveries. This cannot be undone."),
        ),
    )


@admin.register(Delivery, site=site)
class DeliveryAdmin(AdministratorsOnly):
    columns = ("event", "status", "attempts", "answer", "created_at", "webhook")
    console_page, console_key = "deliveries", "webhook_id"
    acts = (
        Act(
            "retry",
            _("Send again"),
            lambda row, actor: redeliver(space=row.space, delivery_id=row.pk, actor=actor),
            lambda row: row.status == Delivery.Status.FAILED,
        ),
    )


@admin.register(User, site=site)
class OperatorAdmin(AdministratorsOnly):
    columns = ("username", "is_staff", "is_superuser", "last_login")
    filters = ("is_staff", "is_superuser")
    acts = (
        Act("role", _("Set a role"), lambda operator, **values: set_role(operator=operator, **values), form=RoleForm),
        _staff_act("admit_to_admin", _("Let into the data admin"), is_staff=True),
        _staff_act("bar_from_admin", _("Shut out of the data admin"), is_staff=False),
    )


@admin.register(Membership, site=site)
class MembershipAdmin(AdministratorsOnly):
    columns = ("role", "operator")
    search_fields = ("operator__username",)
    console_page = "operators"


@admin.register(AuditEntry, site=site)
class AuditAdmin(RowAdmin):
    columns = ("action", "actor", "at", "person_id", "targets")
    filters = ("at",)
    search_fields = ("actor", "action", "targets")
    console_page = "audit"


@admin.register(Tally, site=site)
class TallyAdmin(RowAdmin):
    columns = ("name", "hour", "count")
    filters = ("hour",)
