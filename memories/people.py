"""Finding a user by the caller's id for them."""

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from memories.errors import Invalid
from memories.models import Alias, Person, Space
from memories.models.people import MAX_NAME_CHARACTERS
from memories.plain_rows import columns, next_instance
from memories.scope import fetch_in_space, space_scope


def check_user_id(user: str, *, field: str = "user") -> None:
    if not 0 < len(user) <= MAX_NAME_CHARACTERS or "/" in user or "\x00" in user:
        reason = _("A user id has 1 to %(most)d characters, and no slash or NUL.") % {"most": MAX_NAME_CHARACTERS}
        raise Invalid(reason, field=field)


def find_person(*, space: Space, user: str) -> Person | None:
    check_user_id(user)
    return _select_person(
        space, "(SELECT person_id FROM memories_alias WHERE space_id = %s AND name = %s)", space.pk, user
    )


def reread_person(person: Person, *, lock: bool = False) -> Person | None:
    """The user as they now are, or None if they are gone. A lock lasts as long as the caller's transaction."""
    return _select_person(person.space, "%s FOR NO KEY UPDATE" if lock else "%s", person.pk)


def _select_person(space: Space, id_sql: str, *parameters: int | str) -> Person | None:
    sql = f"SELECT {columns(Person)} FROM memories_person WHERE space_id = %s AND id = {id_sql}"
    row = fetch_in_space(space, sql, [space.pk, *parameters])
    if row is None:
        return None
    person = next_instance(Person, iter(row))
    person.space = space
    return person


def current_model() -> str:
    """The embedding model for new users. `reembed` waits for the caller's transaction, and so misses nobody."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT embedding_model FROM memories_installation FOR SHARE")
        row = cursor.fetchone()
    return row[0] if row else settings.MEMSITE_EMBEDDING_MODEL


def find_or_create_person(*, space: Space, user: str) -> Person:
    while not (person := find_person(space=space, user=user)):
        try:
            with space_scope([space]), transaction.atomic():
                person = Person(space=space, name=user, embedding_model=current_model())
                person.save()
                Alias(space=space, person=person, name=user).save()
            break
        except IntegrityError:
            continue  # another request made them first
    return person
