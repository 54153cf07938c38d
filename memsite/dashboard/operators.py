"""Adding operators, and changing their roles and passwords. Each act goes into the audit log of `space`."""

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from memories.audit import audit_space
from memories.errors import Clash, Invalid
from memories.models import Membership, Space
from memsite.dashboard.access import Role, actor_of


@transaction.atomic
def create_operator(*, space: Space, username: str, password: str, role: Role | None, actor: str) -> User:
    operator = User(username=User.normalize_username(username))
    if User.objects.filter(username__iexact=operator.username).exists():
        raise Clash(_("There already is an operator of that name."), field="username")
    _save_with_password(operator, password)
    audit_space(space=space, actor=actor, action="create_operator", targets=[operator.pk])
    set_role(space=space, operator=operator, role=role, actor=actor)
    return operator


@transaction.atomic
def set_role(*, space: Space, operator: User, role: Role | None, actor: str) -> None:
    """An administrator is one in every space. With no role, the operator cannot see this one."""
    if actor_of(operator) == actor:
        raise Clash(_("Only another administrator can change your own role."))  # so that one always remains
    # One who was let into the data admin by name stays in it; one who was there as an administrator does not.
    operator.is_staff = role == Role.ADMINISTRATOR or (operator.is_staff and not operator.is_superuser)
    operator.is_superuser = role == Role.ADMINISTRATOR
    operator.save(update_fields=["is_superuser", "is_staff"])
    if role in (Role.VIEWER, Role.CURATOR):
        Membership.objects.update_or_create(operator=operator, space=space, defaults={"role": role.name.lower()})
    else:
        Membership.objects.filter(operator=operator, space=space).delete()
    audit_space(space=space, actor=actor, action="set_role", targets=[operator.pk, role.name.lower() if role else ""])


@transaction.atomic
def set_password(*, space: Space, operator: User, password: str, actor: str) -> None:
    """This also signs the operator out everywhere."""
    _save_with_password(operator, password)
    audit_space(space=space, actor=actor, action="set_password", targets=[operator.pk])


def _save_with_password(operator: User, password: str) -> None:
    try:
        validate_password(password, operator)
        operator.set_password(password)
        operator.full_clean()
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from None
    operator.save()
