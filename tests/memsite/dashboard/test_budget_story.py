"""The main job, on the real processes: from a chat message to a reviewed memory."""

from playwright.sync_api import expect

from tests.browser import press
from tests.service import remember


def test_an_operator_overrules_a_change_of_mind_and_recall_follows(shared_service, open_tab):
    client = shared_service.client(shared_service.new_key("--space", "budgets"))

    def recalled():
        memories = client.post("/users/li/recall", json={"query": "预算是多少？"}).raise_for_status().json()["memories"]
        return "".join(memory["content"] for memory in memories)

    remember(client, "li", "budget 10万")
    remember(client, "li", "其实8万也能接受")
    assert "8万" in recalled() and "10万" not in recalled()

    tab = open_tab(f"{shared_service.url}/spaces/budgets/log/")
    tab.get_by_label("Username").fill("admin")
    tab.get_by_label("Password").fill(shared_service.password)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.locator("#card mark")).to_contain_text(["10万", "8万"])
    expect(tab.locator("#card > header")).to_contain_text("Kept new")
    press(tab, "o")
    expect(tab.locator("#card > header")).to_contain_text("Kept old")
    assert "10万" in recalled() and "8万" not in recalled()
