"""Who may see and do what. The console and the admin both ask here."""

from enum import IntEnum

from django.contrib.auth.models import User

from memories.models import Membership, Space


class Role(IntEnum):
    """Each role may do all that those before it may."""

    VIEWER = 1
    CURATOR = 2
    ADMINISTRATOR = 3


def roles_of(operator: User) -> dict[Space, Role]:
    """The operator's spaces, by name. A superuser administers all of them."""
    if not operator.is_active:
        return {}
    if operator.is_superuser:
        return dict.fromkeys(Space.objects.order_by("name"), Role.ADMINISTRATOR)
    memberships = Membership.objects.filter(operator=operator).select_related("space").order_by("space__name")
    return {membership.space: Role[membership.role.upper()] for membership in memberships}


def actor_of(operator: User) -> str:
    return f"operator:{operator.username}"
