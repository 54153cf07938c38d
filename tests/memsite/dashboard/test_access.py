import pytest
from django.test import Client
from django.urls import reverse

from memories.models import AuditEntry
from memories.scope import across_users
from memsite.dashboard import urls
from tests.console import MANAGING_PAGES, PASSWORD, Console, furnish, make_operator


def acts_on(rows):
    """Each path that a curator may post to, with a form that would change something."""
    memory = f"memories/{rows.memory.pk}/"
    return {
        "conflicts/decide/": {"item": f"{rows.conflict.pk}:0", "choice": "new"},
        "pending/decide/": {"item": rows.pending.pk, "choice": "reject"},
        "compound/decide/": {"item": rows.compound.pk, "choice": "whole"},
        f"users/{rows.person.pk}/add/": {"content": "User owns a canoe.", "importance": 0.5, "type": "fact"},
        memory + "switch/": {"choice": "pin"},
        memory + "edit/": {"content": rows.memory.content, "importance": 0.1},
        memory + "erase/": {},
        f"jobs/{rows.job.pk}/retry/": {},
        f"users/{rows.person.pk}/aliases/add/": {"alias": "phone"},
        f"users/{rows.person.pk}/aliases/remove/": {"alias": "phone"},
        f"users/{rows.person.pk}/erase/": {},
    }


def audited():
    with across_users():
        return AuditEntry.objects.across_users().filter(actor__startswith="operator:").count()


def test_every_path_of_a_space_wants_a_sign_in_and_a_role_in_it(client, stranger, space):
    samples = {"int": 1, "uuid": "00000000-0000-0000-0000-000000000000"}
    for pattern in urls.urlpatterns[-1].url_patterns:
        kinds = [
            type(converter).__name__.removesuffix("Converter") for converter in pattern.pattern.converters.values()
        ]
        path = reverse(pattern.name, args=["shop", *(samples[kind.lower()] for kind in kinds)])
        assert client.get(path).url.startswith("/sign-in/"), path
        assert stranger.client.get(path).status_code == 404, path


def test_only_a_curator_of_the_space_can_change_its_rows(viewer, stranger, curator, user):
    for path, form in acts_on(furnish(user)).items():
        before = audited()
        assert viewer.post(path, **form).status_code == 403
        stranger.post(path, **form)
        curator.get(path, **form)
        assert audited() == before, path
        curator.post(path, **form)
        assert audited() == before + 1, path


def test_a_row_cannot_be_read_through_another_space(viewer, stranger, user):
    rows = furnish(user, "oolong")
    for path in rows.own_pages:
        assert "oolong" in viewer.text(path)
        assert stranger.get(path).status_code == 404
    assert stranger.get(rows.aliases_page).status_code == 404
    for path in {*rows.pages} - {*rows.own_pages, rows.aliases_page} | {f"log/?item={rows.conflict.pk}"}:
        assert "oolong" not in stranger.text(path)


def test_a_decision_cannot_be_undone_by_a_viewer_or_from_another_space(viewer, stranger, user):
    furnish(user)
    (decision,) = user.list("/decisions")
    assert viewer.post("undo/", decision=decision["id"]).status_code == 403
    assert stranger.notices("undo/", decision=decision["id"]) == "That item no longer exists."
    assert not user.list("/decisions")[0]["undone"]


def test_only_administrators_manage(curator, administrator):
    for path in MANAGING_PAGES:
        assert (curator.get(path).status_code, administrator.get(path).status_code) == (403, 200)
        assert path not in curator.text()
    own = f"operators/{curator.operator.pk}/"
    for path in ("settings/save/", "keys/add/", "keys/1/revoke/", "operators/add/", own + "role/", own + "password/"):
        assert curator.post(path).status_code == 403
    assert curator.client.post("/spaces/", {"name": "mine"}).status_code == 403


def test_a_form_without_its_token_is_refused(curator, user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(curator.operator)
    assert client.post(f"{curator.root}memories/{furnish(user).memory.pk}/erase/").status_code == 403


def test_pages_allow_only_our_own_scripts_and_are_not_cached(curator):
    headers = curator.get().headers
    assert "script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "no-store" in headers["Cache-Control"]


def test_sign_in_pauses_after_five_failures_for_that_name_alone(client, curator, viewer):
    def sign_in(name, password):
        return client.post("/sign-in/", {"username": name, "password": password}).status_code

    assert [sign_in("cleo", "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in("cleo", PASSWORD) == 429
    assert sign_in("vic", PASSWORD) == 302


@pytest.mark.parametrize("referer", ["https://elsewhere.example/x", "http://testserver//elsewhere.example/x"])
def test_a_form_never_leads_to_another_site(curator, referer):
    response = curator.client.post(curator.root + "pending/decide/", headers={"Referer": referer})
    assert response.url.startswith("/") and not response.url.startswith("//")


def test_home_is_the_last_space_or_says_whom_to_ask(administrator, outsider):
    administrator.get()
    assert administrator.client.get("/").url == "/spaces/shop/"
    assert "Ask an administrator" in Console(make_operator("new")).client.get("/").text
