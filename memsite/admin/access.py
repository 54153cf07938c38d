"""The console's roles, as the admin asks about them."""

from typing import Any

from memories.models import Space
from memsite.dashboard.access import Role, roles_of


def roles(request: Any) -> dict[Space, Role]:
    if not hasattr(request, "roles"):
        request.roles = roles_of(request.user)
    return request.roles


def spaces_with(request: Any, role: Role) -> list[Space]:
    return [space for space, held in roles(request).items() if held >= role]


def holds(request: Any, role: Role, space: Space | None = None) -> bool:
    """Whether the operator has the role in `space`, or else in any space."""
    spaces = spaces_with(request, role)
    return request.user.is_superuser or (space in spaces if space else bool(spaces))
