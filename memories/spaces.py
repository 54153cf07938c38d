"""Making spaces and changing their settings."""

import re

from django.db import transaction
from django.utils.translation import gettext as _

from memories.audit import audit_space
from memories.errors import Invalid, NotFound
from memories.models import Space
from memories.space_settings import SpaceSettings


def get_space(name: str) -> Space:
    if space := Space.objects.filter(name=name).first():
        return space
    raise NotFound(_("There is no space named %(name)s.") % {"name": name})


def get_or_create_space(name: str, *, actor: str = "command") -> Space:
    if not re.fullmatch(r"[-\w]{1,64}", name):
        raise Invalid(_("A space's name has 1 to 64 letters, digits, hyphens or underscores."), field="name")
    space, created = Space.objects.get_or_create(name=name)
    if created:
        audit_space(space=space, actor=actor, action="create_space")
    return space


@transaction.atomic
def change_settings(*, space: Space, settings: SpaceSettings, actor: str) -> None:
    space.options = settings.model_dump(mode="json", exclude_defaults=True)
    space.settings = settings
    space.save(update_fields=["options"])
    audit_space(space=space, actor=actor, action="change_settings")
