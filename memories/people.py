"""Finding a user by the caller's id for them."""

from django.conf import settings
from django.db import IntegrityError, connection, transaction

from memories.errors import Invalid
from memories.models import Alias, Person, Space
from memories.models.people import MAX_NAME_CHARACTERS
from memories.scope import space_scope


def check_user_id(user: str, *, field: str = "user") -> None:
    if not 0 < len(user) <= MAX_NAME_CHARACTERS or "/" in user or "\x00" in user:
        raise Invalid(f"A user id has 1 to {MAX_NAME_CHARACTERS} characters, and no slash or NUL.", field=field)


def find_person(*, space: Space, user: str) -> Person | None:
    check_user_id(user)
    with space_scope([space]):
        person = Person.objects.in_spaces([space]).filter(aliases__space=space, aliases__name=user).first()
    if person:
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
