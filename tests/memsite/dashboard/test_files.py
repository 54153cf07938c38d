import json

from playwright.sync_api import expect

from conflicts.webhooks.courier import send_due_deliveries
from tests.api.formats.samples import MARCH, chat, lines
from tests.browser import accessibility_faults
from tests.conflicts.webhooks.test_webhooks import HEDGE, deliveries
from tests.fixtures import run_jobs


def test_a_file_is_previewed_and_then_imported_for_each_of_its_people(live_server, open_tab, curator, api):
    file = lines(chat("I keep <b>bees</b>.", user="kim", created=MARCH), "{oops", chat("我会拉二胡。", user="lee"))
    tab = open_tab(live_server.url + curator.root + "import/", curator.operator)
    tab.get_by_label("File").set_input_files({"name": "log.jsonl", "mimeType": "text/plain", "buffer": file})
    for shown in ("I keep <b>bees</b>.", "1 Mar 2024", "line 2, record 2"):
        expect(tab.locator("#found")).to_contain_text(shown)
    assert not accessibility_faults(tab)
    assert api.user("kim").person is None
    tab.get_by_role("button", name="Import").click()
    expect(tab.get_by_role("link", name="lee")).to_be_visible()
    run_jobs()
    assert api.user("lee").texts() == ["用户会拉二胡。"]


def test_a_viewer_downloads_memories_and_only_a_curator_everything(viewer, curator, stranger, user):
    user.say("I keep bees on the roof.")
    table, everything = (f"users/{user.person.pk}/{name}" for name in ("memories.csv", "export.json"))
    assert b"bees" in viewer.get(table).getvalue()
    assert json.loads(curator.get(everything).getvalue())["user"] == "ana"
    assert [viewer.get(everything).status_code, viewer.post("import/run/").status_code] == [403, 403]
    assert [stranger.get(table).status_code, stranger.get(everything).status_code] == [404, 404]


def test_an_administrator_adds_tries_and_deletes_a_webhook(administrator, curator, space, user, receiver):
    shown = administrator.post("webhooks/add/", url=receiver.url, events=["item.pending"]).text
    webhook = space.webhooks.get()
    own = f"webhooks/{webhook.pk}/"
    assert webhook.secret in shown
    assert webhook.secret not in administrator.text("webhooks/") + administrator.text(own)
    assert "accepted the test event: 204" in administrator.notices(own + "try/")
    user.say(HEDGE)
    send_due_deliveries()
    assert "Delivered" in administrator.text(own)
    again = f"deliveries/{deliveries()[0].pk}/redeliver/"
    for path in ("webhooks/add/", again, *(own + name for name in ("try/", "switch/", "delete/"))):
        assert curator.post(path).status_code == 403
    administrator.post(again)
    administrator.post(own + "switch/")
    assert send_due_deliveries() == 0
    administrator.post(own + "switch/", enabled="on")
    assert send_due_deliveries() == 1
    administrator.post(own + "delete/")
    assert not space.webhooks.exists()
