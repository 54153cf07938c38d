"""Making, finding and revoking API keys."""

import hashlib
import secrets

from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from api.models import ApiKey
from memories.audit import audit_space
from memories.errors import Clash, Invalid, NotFound
from memories.models import Space
from memories.plain_rows import columns, next_instance

MAX_KEY_NAME_CHARACTERS = 100


def create_key(
    *, space: Space, name: str, can_curate: bool = False, rate_limit: int | None = None, actor: str = "command"
) -> str:
    """Return the new key. It cannot be shown again."""
    if not 0 < len(name.strip()) <= MAX_KEY_NAME_CHARACTERS:
        raise Invalid(_("A key's name has 1 to %(most)d characters.") % {"most": MAX_KEY_NAME_CHARACTERS}, field="name")
    secret = "msk_" + secrets.token_hex(24)
    try:
        with transaction.atomic():
            key = space.keys.create(
                name=name, digest=_digest(secret), prefix=secret[:10], can_curate=can_curate, rate_limit=rate_limit
            )
            audit_space(space=space, actor=actor, action="create_key", targets=[key.pk])
    except IntegrityError as error:
        reason = _("The space %(space)s already has a key named %(name)s.") % {"space": space, "name": name}
        raise Clash(reason, field="name") from error
    return secret


@transaction.atomic
def revoke_key(*, space: Space, name: str, actor: str = "command") -> None:
    key = space.keys.filter(name=name, revoked_at=None).first()
    if key is None:
        raise NotFound(_("The space %(space)s has no key named %(name)s.") % {"space": space, "name": name})
    key.revoked_at = timezone.now()
    key.save(update_fields=["revoked_at"])
    audit_space(space=space, actor=actor, action="revoke_key", targets=[key.pk])


def find_key(secret: str) -> ApiKey | None:
    """Never cached, so a revoked key stops at once in every process."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {columns(ApiKey, Space)} FROM api_apikey JOIN memories_space ON memories_space.id = space_id"
            " WHERE digest = %s AND revoked_at IS NULL",
            [_digest(secret)],
        )
        row = cursor.fetchone()
    if row is None:
        return None
    values = iter(row)
    key = next_instance(ApiKey, values)
    key.space = next_instance(Space, values)
    return key


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
