from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from django_q.models import OrmQ

from conflicts.housekeeping import tidy_up
from conflicts.models import Job
from conflicts.tasks import start_due_chores
from memories.scope import across_users


def test_what_has_had_its_time_is_let_go(user):
    user.say("I like jigsaw puzzles.", "Maybe I will buy a piano, not sure.")
    tidy_up()
    assert (len(user.texts()), len(user.texts("/pending"))) == (1, 1)
    for days in (31, 92):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            tidy_up()
    assert (user.texts(), user.texts("/pending")) == ([], [])
    assert len(user.texts("/memories?status=archived")) == 1
    with across_users():
        assert not Job.objects.across_users().exists()


@pytest.mark.django_db(transaction=True)
def test_housekeeping_is_queued_once_an_hour_and_once_after_a_long_stop():
    for hours in (0, 0.5, 1.1, 50, 50):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            start_due_chores()
    assert [task.func() for task in OrmQ.objects.all()] == ["conflicts.housekeeping.tidy_up"] * 3
