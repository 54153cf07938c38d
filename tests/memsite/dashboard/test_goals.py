import pytest
from playwright.sync_api import expect

from memories.tallies import add_tallies
from tests.browser import accessibility_faults


@pytest.fixture
def saver(user):
    user.say("I'm saving for a boat.", "I don't want risky funds.", "I prefer bonds.", conversation="a")
    return user


def test_only_a_curator_of_the_space_can_remove_a_goal(saver, viewer, stranger, curator):
    page = f"users/{saver.person.pk}/goals/"
    path = f"{page}{saver.list('/goals')[0]['id']}/"
    assert "risky funds" in viewer.text(page) and stranger.get(page).status_code == 404
    assert viewer.post(path, choice="remove").status_code == 403
    stranger.post(path, choice="remove")
    assert saver.list("/goals")
    assert curator.notices(path, choice="remove") == "Removed a goal" and not saver.list("/goals")


def test_the_playground_shows_the_exact_block_and_the_answer(saver, viewer):
    query = "What am I saving for?"
    page, context = viewer.text("recall/", user="ana", query=query), saver.post("/context", query=query)
    assert f"<pre>{context['text']}</pre>" in page and f"tokens: {context['tokens']}" in page
    assert "You are saving for a boat." in page


def test_the_overview_shows_each_tiers_share_and_the_caches(viewer, space):
    add_tallies(space.pk, {"tier:rules": 3, "tier:none": 1, "cache:hit": 2, "cache:miss": 3})
    page = viewer.text()
    assert "3 <small>75%</small>" in page and "from the cache: 40%" in page


def test_an_operator_rewords_a_tendency(live_server, saver, curator, open_tab):
    tab = open_tab(f"{live_server.url}/spaces/shop/users/{saver.person.pk}/goals/", curator.operator)
    assert not accessibility_faults(tab)
    tab.get_by_role("listitem").filter(has_text="risky").get_by_role("button", name="Edit").click()
    tab.get_by_role("textbox", name="Wording").fill("Low risk only")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("listitem").filter(has_text="Low risk only")).to_contain_text("Corrected")
