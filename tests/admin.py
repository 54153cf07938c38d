"""The admin as an operator without a browser sees it."""

from html import unescape

from django.db import connection
from django.test import Client

from conflicts.models import Webhook
from memories.scope import across_users
from memsite.admin.columns import admin_url
from memsite.admin.urls import site
from tests.console import furnish
from tests.queues import stored, waiting

MODELS = list(site._registry)


def rows_of(model, **conditions):
    with across_users():
        return list(model._default_manager.filter(**conditions).order_by("pk"))


def fresh(row):
    return rows_of(type(row), pk=row.pk)[0]


def fill(user, word="tea"):
    """The console's one of everything, with the tables that only deciding and erasing fill."""
    # No test runs the sender, so deliveries are only queued.
    hook = {
        "url": "no-address/T0KEN",
        "secret": "whsec-plain",
        "events": ["item.pending", "conflict.opened"],
    }
    Webhook.objects.get_or_create(space=user.api.space, defaults=hook)
    user.say(f"I play the {word} flute.")
    user.call("DELETE", f"/memories/{stored(user, 'User collects stamps.').pk}")
    user.say(f"Forget that I play the {word} flute.")
    user.post(f"/pending/{waiting(user, f'User may import {word}.').pk}/reject")
    return furnish(user, word)


class Admin:
    def __init__(self, operator):
        self.operator, self.client = operator, Client()
        self.client.force_login(operator)

    def list(self, model, **query):
        return self.client.get(admin_url(model, "changelist"), query)

    def listed(self, model, **query):
        return list(self.list(model, **query).context["cl"].result_list)

    def open(self, row, page="change"):
        return self.client.get(admin_url(row, page, row.pk), follow=True)

    def post(self, address, **form):
        response = self.client.post(address, form, follow=True)
        connection.check_constraints()
        return response

    def act(self, act, row, /, **form):
        """As from the row's page. A model in place of a row is for adding."""
        ids = [] if isinstance(row, type) else [row.pk]
        return self.post(admin_url(row, act), id=ids, post="yes", **form)

    def select(self, act, *rows, **form):
        """As from the list."""
        ids = [row.pk for row in rows]
        return self.post(admin_url(rows[0], "changelist"), action=act, index=0, _selected_action=ids, **form)

    def suggestions(self, term):
        query = {"app_label": "memories", "model_name": "memory", "field_name": "person", "term": term}
        return [found["text"] for found in self.client.get("/admin/autocomplete/", query).json()["results"]]


def text(response):
    assert response.status_code == 200
    return unescape(response.text)


def notices(response):
    return [str(message) for message in response.context["messages"]]
