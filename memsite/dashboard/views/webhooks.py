"""A space's webhooks and their deliveries."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext_lazy as _

from conflicts.models import Delivery, Event, Webhook
from conflicts.webhooks import managing
from conflicts.webhooks.posting import is_success
from memories.errors import Clash
from memsite.dashboard.access import Role
from memsite.dashboard.labels import choices, label
from memsite.dashboard.paging import page_of
from memsite.dashboard.visits import Visit, action, checked, page


class NewWebhook(forms.Form):
    url = forms.CharField(label=_("URL"), widget=forms.URLInput({"placeholder": "https://"}))
    events = forms.MultipleChoiceField(
        label=_("Events"), choices=choices("event"), initial=Event.values, widget=forms.CheckboxSelectMultiple
    )


def show_webhooks(visit: Visit, secret: str = "") -> HttpResponse:
    webhooks = visit.space.webhooks.order_by("id")
    return visit.render("manage/webhooks.html", "webhooks", webhooks=webhooks, form=NewWebhook(), secret=secret)


@action(Role.ADMINISTRATOR)
def add_webhook(visit: Visit) -> HttpResponse:
    """The secret is in this one reply."""
    webhook = managing.create_webhook(space=visit.space, actor=visit.actor, **checked(NewWebhook(visit.request.POST)))
    response = show_webhooks(visit, webhook.secret)
    response["HX-Push-Url"] = "false"
    return response


@page(Role.ADMINISTRATOR)
def show_deliveries(visit: Visit, webhook_id: int) -> HttpResponse:
    webhook = _find(visit, webhook_id)
    deliveries = visit.rows(Delivery).filter(webhook=webhook).select_related("person")
    listed = page_of(deliveries, visit.request.GET.get("after"))
    return visit.render("manage/deliveries.html", "webhooks", webhook=webhook, page=listed)


@action(Role.ADMINISTRATOR)
def switch_webhook(visit: Visit, webhook_id: int) -> HttpResponse:
    enabled = "enabled" in visit.request.POST
    managing.switch_webhook(webhook=_find(visit, webhook_id), enabled=enabled, actor=visit.actor)
    visit.tell(label("enable_webhook" if enabled else "disable_webhook", "action"))
    return visit.go_back()


@action(Role.ADMINISTRATOR)
def try_webhook(visit: Visit, webhook_id: int) -> HttpResponse:
    answer = managing.try_webhook(webhook=_find(visit, webhook_id))
    if not is_success(answer):
        raise Clash(_("The test event was not accepted: %(answer)s") % {"answer": label(answer, "delivery")})
    visit.tell(_("The receiver accepted the test event: %(answer)s") % {"answer": answer})
    return visit.go_back()


@action(Role.ADMINISTRATOR)
def delete_webhook(visit: Visit, webhook_id: int) -> HttpResponse:
    managing.delete_webhook(webhook=_find(visit, webhook_id), actor=visit.actor)
    visit.tell(label("delete_webhook", "action"))
    return visit.go("webhooks")


@action(Role.ADMINISTRATOR)
def redeliver(visit: Visit, delivery_id: UUID) -> HttpResponse:
    managing.redeliver(space=visit.space, delivery_id=visit.find(Delivery, delivery_id).pk, actor=visit.actor)
    visit.tell(label("redeliver", "action"))
    return visit.go_back()


def _find(visit: Visit, webhook_id: int) -> Webhook:
    return get_object_or_404(visit.space.webhooks, pk=webhook_id)


urlpatterns = [
    path("webhooks/", page(Role.ADMINISTRATOR)(show_webhooks), name="webhooks"),
    path("webhooks/add/", add_webhook, name="add-webhook"),
    path("webhooks/<int:webhook_id>/", show_deliveries, name="deliveries"),
    path("webhooks/<int:webhook_id>/switch/", switch_webhook, name="switch-webhook"),
    path("webhooks/<int:webhook_id>/try/", try_webhook, name="try-webhook"),
    path("webhooks/<int:webhook_id>/delete/", delete_webhook, name="delete-webhook"),
    path("deliveries/<uuid:delivery_id>/redeliver/", redeliver, name="redeliver"),
]
