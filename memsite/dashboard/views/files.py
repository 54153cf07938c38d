"""Importing a file, and downloading a user's data."""

from typing import Any

from django import forms
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _

from api.formats.downloads import download_export, download_memories
from api.formats.importing import import_file
from api.formats.preview import preview_file
from memories.errors import Invalid
from memories.models import Person
from memsite.dashboard.access import Role
from memsite.dashboard.visits import Visit, action, checked, download, page


class Upload(forms.Form):
    file = forms.FileField(
        label=_("File"),
        widget=forms.FileInput({"accept": ".json,.jsonl,.zip,.txt"}),
        help_text=_("JSON, JSON Lines or zip, up to 500 MB."),
    )
    user = forms.CharField(
        label=_("User"),
        required=False,
        help_text=_("Empty for the id in the file. Several people are always imported under their own ids."),
    )


@page(Role.CURATOR)
def show_import(visit: Visit) -> HttpResponse:
    return visit.render("manage/import.html", "import", form=Upload(initial={"user": visit.request.GET.get("user")}))


@action()
def preview_import(visit: Visit) -> HttpResponse:
    """The file stays in the browser's form and is sent again to be imported, so that no copy of it waits here."""
    return _show(visit, preview=preview_file(space=visit.space, file=_upload(visit)["file"]))


@action()
def run_import(visit: Visit) -> HttpResponse:
    values = _upload(visit)
    preview = preview_file(space=visit.space, file=values["file"])
    if not (values["user"] or preview.users):
        raise Invalid(str(_("The file does not say whose it is. Enter a user.")))
    apart = not values["user"] or len(preview.users) > 1
    destinations = import_file(space=visit.space, preview=preview, apart=apart, actor=visit.actor, **values)
    return _show(visit, preview=preview, destinations=destinations)


def _upload(visit: Visit) -> dict[str, Any]:
    return checked(Upload(visit.request.POST, visit.request.FILES))


def _show(visit: Visit, **context: Any) -> HttpResponse:
    users = list(context["preview"].users)
    return render(visit.request, "manage/import_preview.html", context | {"space": visit.space, "users": users})


@download(Role.CURATOR)
def export_user(visit: Visit, person_id: int) -> FileResponse:
    person = visit.find(Person, person_id)
    return download_export(person=person, user=person.name, actor=visit.actor)


@download(Role.VIEWER)
def export_memories(visit: Visit, person_id: int) -> FileResponse:
    return download_memories(person=visit.find(Person, person_id), actor=visit.actor)


urlpatterns = [
    path("import/", show_import, name="import"),
    path("import/preview/", preview_import, name="preview-import"),
    path("import/run/", run_import, name="run-import"),
    path("users/<int:person_id>/export.json", export_user, name="export-user"),
    path("users/<int:person_id>/memories.csv", export_memories, name="export-memories"),
]
