"""What administrators set: a space's settings, its keys and its operators."""

from django import forms
from django.contrib.auth.models import User
from django.db.models import F, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext_lazy as _

from api.keys import MAX_KEY_NAME_CHARACTERS, create_key, revoke_key
from memories.models import Membership
from memories.space_settings import RANKING_PRESETS
from memories.spaces import change_settings
from memsite.dashboard import operators
from memsite.dashboard.access import Role
from memsite.dashboard.labels import choices, label
from memsite.dashboard.settings_form import SettingsForm
from memsite.dashboard.visits import Visit, action, checked, page


class NewKey(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_KEY_NAME_CHARACTERS)
    rate_limit = forms.IntegerField(
        label=_("Requests a minute"), required=False, min_value=1, max_value=10**9, help_text=_("Empty for no limit.")
    )
    can_curate = forms.BooleanField(
        label=_("May curate"), required=False, help_text=_("Decide conflicts, split memories and list the whole space.")
    )


class NewRole(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[*choices("role"), ("", _("No access"))],
        coerce=lambda name: Role[name.upper()],
        empty_value=None,
        required=False,
        initial="curator",
    )


class NewPassword(forms.Form):
    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )


class NewOperator(NewRole, NewPassword):
    username = forms.CharField(label=_("Name"), max_length=150, widget=forms.TextInput({"autocomplete": "off"}))
    field_order = ["username", "password", "role"]


@page(Role.ADMINISTRATOR)
def show_settings(visit: Visit) -> HttpResponse:
    form = SettingsForm(settings=visit.space.settings)
    return visit.render("manage/settings.html", "settings", form=form, presets=RANKING_PRESETS)


@action(Role.ADMINISTRATOR)
def save_settings(visit: Visit) -> HttpResponse:
    settings = checked(SettingsForm(visit.request.POST, settings=visit.space.settings))["settings"]
    change_settings(space=visit.space, settings=settings, actor=visit.actor)
    visit.tell(str(_("Saved.")))
    return visit.go("settings")


def show_keys(visit: Visit, secret: str = "") -> HttpResponse:
    keys = visit.space.keys.order_by(F("revoked_at").desc(nulls_first=True), "name")
    return visit.render("manage/keys.html", "keys", keys=keys, form=NewKey(), secret=secret)


@action(Role.ADMINISTRATOR)
def add_key(visit: Visit) -> HttpResponse:
    """The key is in this one reply. A redirect would have to keep it in the session."""
    response = show_keys(visit, create_key(space=visit.space, actor=visit.actor, **checked(NewKey(visit.request.POST))))
    response["HX-Push-Url"] = "false"
    return response


@action(Role.ADMINISTRATOR)
def revoke(visit: Visit, key_id: int) -> HttpResponse:
    key = get_object_or_404(visit.space.keys, pk=key_id)
    if not key.revoked_at:  # else its name may be that of a newer key
        revoke_key(space=visit.space, name=key.name, actor=visit.actor)
    visit.tell(label("revoke_key", "action"))
    return visit.go("keys")


@page(Role.ADMINISTRATOR)
def show_operators(visit: Visit) -> HttpResponse:
    role = Subquery(Membership.objects.filter(space=visit.space, operator=OuterRef("pk")).values("role"))
    accounts = User.objects.annotate(role=role).order_by("username")
    return visit.render("manage/operators.html", "operators", accounts=accounts, form=NewOperator())


@action(Role.ADMINISTRATOR)
def add_operator(visit: Visit) -> HttpResponse:
    operators.create_operator(space=visit.space, actor=visit.actor, **checked(NewOperator(visit.request.POST)))
    visit.tell(label("create_operator", "action"))
    return visit.go("operators")


@action(Role.ADMINISTRATOR)
def set_role(visit: Visit, operator_id: int) -> HttpResponse:
    operator, values = get_object_or_404(User, pk=operator_id), checked(NewRole(visit.request.POST))
    operators.set_role(space=visit.space, operator=operator, actor=visit.actor, **values)
    visit.tell(label("set_role", "action"))
    return visit.go("operators")


@action(Role.ADMINISTRATOR)
def set_password(visit: Visit, operator_id: int) -> HttpResponse:
    operator, values = get_object_or_404(User, pk=operator_id), checked(NewPassword(visit.request.POST))
    operators.set_password(space=visit.space, operator=operator, actor=visit.actor, **values)
    visit.tell(label("set_password", "action"))
    return visit.go("operators")


urlpatterns = [
    path("settings/", show_settings, name="settings"),
    path("settings/save/", save_settings, name="save-settings"),
    path("keys/", page(Role.ADMINISTRATOR)(show_keys), name="keys"),
    path("keys/add/", add_key, name="add-key"),
    path("keys/<int:key_id>/revoke/", revoke, name="revoke-key"),
    path("operators/", show_operators, name="operators"),
    path("operators/add/", add_operator, name="add-operator"),
    path("operators/<int:operator_id>/role/", set_role, name="set-role"),
    path("operators/<int:operator_id>/password/", set_password, name="set-password"),
]
