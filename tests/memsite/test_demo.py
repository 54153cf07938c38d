from memories.language import language_of
from memories.spaces import get_space
from memsite.demo import load_demo
from tests.fixtures import Api, run_jobs


def test_the_demo_fills_every_queue_in_both_languages_once(db):
    load_demo()
    run_jobs()
    api = Api(get_space("demo"))
    users = [api.user(row["user"]) for row in api.call("GET", "/users")["results"]]
    queues = [
        [conflict["new"]["content"] for user in users for conflict in user.list(f"/conflicts?open={is_open}")]
        for is_open in ("true", "false")
    ]
    queues += [
        [text for user in users for text in user.texts(path)] for path in ("/pending", "/memories?compound=true")
    ]
    queues.append(
        [memory["content"] for user in users for asked in user.list("/erasures") for memory in asked["memories"]]
    )
    assert [set(map(language_of, queue)) for queue in queues] == [{"en", "zh"}] * 5

    users[0].call("DELETE")
    load_demo()
    assert users[0].person is None
