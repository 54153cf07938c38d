"""A user's goals with their tendencies, and correcting them."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from memories.goals.service import correct_goal, list_goals, remove_goal
from memories.models import Person
from memsite.dashboard.forms import choice_of
from memsite.dashboard.labels import label
from memsite.dashboard.views.users import render_user
from memsite.dashboard.visits import Visit, action, checked, page


class Correction(forms.Form):
    choice = choice_of("correct", "remove")
    tendency = forms.UUIDField(required=False)
    text = forms.CharField(label=_("Wording"), required=False)


@page()
def goals(visit: Visit, person_id: int) -> HttpResponse:
    person = visit.find(Person, person_id)
    return render_user(visit, person, "goals", goals=list_goals(person=person))


@action()
def correct(visit: Visit, person_id: int, goal_id: UUID) -> HttpResponse:
    person, form = visit.find(Person, person_id), checked(Correction(visit.request.POST))
    tendency_id = form["tendency"]
    if form["choice"] == "remove":
        remove_goal(person=person, goal_id=goal_id, tendency_id=tendency_id, actor=visit.actor)
    else:
        correct_goal(person=person, goal_id=goal_id, tendency_id=tendency_id, text=form["text"], actor=visit.actor)
    visit.tell(label(f"{form['choice']}_{'tendency' if tendency_id else 'goal'}", "action"))
    return visit.go("goals", person.pk)


urlpatterns = [
    path("users/<int:person_id>/goals/", goals, name="goals"),
    path("users/<int:person_id>/goals/<uuid:goal_id>/", correct, name="correct-goal"),
]
