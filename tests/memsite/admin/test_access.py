from django.contrib.auth.models import User

from api.models import ApiKey
from conflicts.models import Delivery, Webhook
from memories.models import AuditEntry, Membership, Memory, Space
from memories.models.people import Scoped
from memories.scope import across_users
from memsite.admin.base import RowAdmin
from memsite.admin.columns import admin_url
from memsite.admin.urls import site
from tests.admin import MODELS, Admin, fill, fresh, notices, rows_of, text
from tests.console import PASSWORD, make_operator
from tests.queues import stored

SCOPED = [model for model in MODELS if issubclass(model, Scoped)]


def everything():
    with across_users():
        return repr([list(model._default_manager.order_by("pk").values()) for model in MODELS])


def test_sign_in_is_the_consoles(client, curator):
    response = client.get(admin_url(Memory, "changelist"), follow=True)
    assert response.redirect_chain[-1][0] == "/sign-in/?next=/admin/memories/memory/"
    assert client.post("/admin/login/", {"username": "cleo", "password": PASSWORD}).url.startswith("/sign-in/")
    assert "_auth_user_id" not in client.session
    assert curator.client.get("/admin/password_change/").url == "/password/"


def test_an_operator_who_is_not_staff_is_kept_out_until_an_administrator_lets_them_in(administrator, space):
    newcomer = Admin(make_operator("nia", space, "curator"))
    assert newcomer.client.get("/admin/", follow=True).status_code == 403
    administrator.select("admit_to_admin", newcomer.operator)
    assert newcomer.list(Memory).status_code == 200
    administrator.select("bar_from_admin", newcomer.operator)
    assert newcomer.client.get("/admin/", follow=True).status_code == 403
    assert len(rows_of(AuditEntry, action__endswith="_admin", actor="operator:root")) == 2


def test_another_space_is_out_of_sight(viewer, stranger, api, space):
    person = fill(api.user("zebedee"), "oolong").person
    for model in {*SCOPED, Space} - {Delivery}:
        narrowed = [{}, {"q": "e"}]
        narrowed += [{"space": space.pk}] * (model is not Space)
        narrowed += [{"person": person.pk}] * site.get_model_admin(model).has_user
        for query in narrowed:
            page = text(stranger.client.get(admin_url(model, "changelist"), query, follow=True))
            assert not [word for word in ("oolong", "zebedee", "shop") if word in page], (model, query)
        for row in [space] if model is Space else rows_of(model, space=space)[:1]:
            assert viewer.open(row).status_code == 200
            assert stranger.open(row).status_code == stranger.open(row, "history").status_code == 404
    assert (viewer.suggestions("zeb"), stranger.suggestions("zeb")) == (["zebedee · shop"], [])


def test_row_level_security_holds_without_the_admins_own_filter(viewer, stranger, user, monkeypatch):
    memory = stored(user, "User owns a canoe.")
    monkeypatch.setattr(RowAdmin, "get_queryset", lambda self, request: self.model.unscoped.all())
    assert (viewer.listed(Memory), stranger.listed(Memory)) == ([memory], [])


def test_no_act_is_open_to_a_viewer_a_stranger_or_a_get(viewer, stranger, administrator, user):
    rows = fill(user)
    form = {"person": rows.person.pk, "content": "User is tall.", "importance": 0.1, "type": "fact", "name": "mine"}
    before = everything()
    for model in MODELS:
        for act in site.get_model_admin(model).acts:
            row = model if act.name == "add" else rows_of(model)[0]
            if model is ApiKey:
                row = user.api.space.keys.get()
            elif issubclass(model, Scoped) and row is not model:
                row = rows_of(model, space=user.api.space)[0]
            assert viewer.act(act.name, row, **form).status_code == 403, (model, act.name)
            stranger.act(act.name, row, **form)
            if row is not model:
                viewer.select(act.name, row, post="yes")
                stranger.select(act.name, row, post="yes")
                administrator.client.get(admin_url(model, act.name), {"id": row.pk, "post": "yes"})
    assert everything() == before


def test_djangos_own_forms_save_and_delete_nothing(administrator, user):
    fill(user)
    before = everything()
    for model in MODELS:
        offered = {act.name for act in site.get_model_admin(model).acts}
        assert "add" in offered or administrator.post(admin_url(model, "add")).status_code == 403
        for row in rows_of(model)[:1]:
            assert administrator.post(admin_url(row, "change", row.pk), content="x", _saveasnew=1).status_code == 403
            deletion = admin_url(row, "delete", row.pk)
            assert "erase" in offered or administrator.post(deletion, post="yes").status_code == 403
            administrator.select("delete_selected", row, post="yes")
    assert everything() == before


def test_the_role_that_counts_is_the_one_in_the_rows_space(stranger, user, outsider, space):
    Membership.objects.create(operator=stranger.operator, space=space, role="viewer")
    seen, own = stored(user, "User owns a canoe."), stored(outsider, "User is tall.")
    assert "User owns a canoe.: Your role in its space does not allow this." in notices(
        stranger.select("pin", seen, own)
    )
    assert (fresh(seen).pinned, fresh(own).pinned) == (False, True)
    assert stranger.open(seen).context["acts"] == []
    refused = stranger.act("add", Memory, person=seen.person_id, content="User is kind.", importance=0.5, type="fact")
    assert list(refused.context["form"].errors) == ["person"]


def test_keys_operators_and_webhooks_are_for_administrators(curator, administrator, user):
    fill(user)
    for model in (ApiKey, User, Membership, Webhook, Delivery):
        assert (curator.list(model).status_code, administrator.list(model).status_code) == (403, 200)
        assert curator.open(rows_of(model)[0]).status_code == 403
        assert admin_url(model, "changelist") not in text(curator.client.get("/admin/"))
    query = {"app_label": "memories", "model_name": "membership", "field_name": "operator"}
    assert curator.client.get("/admin/autocomplete/", query).status_code == 403


def test_an_act_never_leads_to_another_site(curator, user):
    memory = stored(user, "User owns a canoe.")
    for back in ("https://elsewhere.example/", "//elsewhere.example/", "/\\elsewhere.example", "javascript:x"):
        page = curator.client.get(admin_url(Memory, "edit"), {"id": memory.pk, "back": back})
        assert page.context["back"] == admin_url(Memory, "changelist")
