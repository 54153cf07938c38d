from django.apps import apps
from django.urls import path

from memories.models import Owned
from memories.models.people import Scoped
from memsite.admin import management, remembered, review  # noqa: F401  (they register their models)
from memsite.admin.base import RowAdmin
from memsite.admin.site import site

for model in apps.get_models():
    if issubclass(model, Scoped) and not site.is_registered(model):
        site.register(model, RowAdmin if issubclass(model, Owned) else management.AdministratorsOnly)

urlpatterns = [path("", site.urls)]
