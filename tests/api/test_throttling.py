from datetime import timedelta

from django.db.models import F

from tests.fixtures import Api


def test_a_key_past_its_limit_waits_for_the_next_minute(api, space):
    space.keys.update(rate_limit=3)
    answers = [api.send("GET", "/users") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60 and answers[-1].json()["error"]["code"] == "throttled"
    assert Api(space).send("GET", "/users").status_code == 200
    space.keys.update(minute_began_at=F("minute_began_at") - timedelta(seconds=61))
    assert api.send("GET", "/users").status_code == 200


def test_a_key_without_a_limit_is_not_counted(api, space):
    api.call("GET", "/users")
    assert space.keys.get().minute_began_at is None
