"""Binding ids to a user, and freeing them."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils.translation import gettext as _

from conflicts.merging.moving import lock_both, merge_people
from memories.audit import audit_person
from memories.errors import Clash, NotFound
from memories.models import Alias, Memory, Message, Person, Space
from memories.people import check_user_id, find_or_create_person, find_person
from memories.store import PersonGone, locked


class MergeNeeded(Clash):
    """The id holds data, and the caller may not merge."""


def add_alias(*, space: Space, user: str, alias: str, actor: str, may_merge: bool) -> bool:
    """Make `alias` mean `user`. Return whether it held data, which has then been merged in."""
    check_user_id(alias, field="alias")
    while True:
        person, other = find_or_create_person(space=space, user=user), find_person(space=space, user=alias)
        # Either may be erased or merged before we hold their lock. The ids are then looked up again.
        with suppress(PersonGone):
            if other is None:
                if _bind(person, alias, actor):
                    return False
            elif other == person or _merge_if_empty(person, other, actor):
                return False
            elif may_merge:
                merge_people(target=person, source=other, actor=actor)
                return True
            else:
                raise MergeNeeded(_("That id holds data, which would be merged into this user's."), field="alias")


def remove_alias(*, person: Person, alias: str, actor: str) -> None:
    check_user_id(alias, field="alias")
    with locked(person) as current:
        aliases = Alias.objects.of(person)
        if not aliases.filter(name=alias).exists():
            raise NotFound(_("This user has no such alias."))
        other = aliases.exclude(name=alias).order_by("id").first()
        if other is None:
            raise Clash(_("That is the user's only id. Erase the user to free it."))
        aliases.filter(name=alias).delete()
        if current.name == alias:
            current.name = other.name
            current.save(update_fields=["name"])
        audit_person(person=person, actor=actor, action="remove_alias")


def _bind(person: Person, alias: str, actor: str) -> bool:
    try:
        with locked(person):
            Alias(space=person.space, person=person, name=alias).save()
            audit_person(person=person, actor=actor, action="add_alias")
    except IntegrityError:
        return False  # another request has just used the id
    return True


def _merge_if_empty(person: Person, other: Person, actor: str) -> bool:
    """Its other ids count as data: whoever uses them would be writing to, and reading, somebody else."""
    with lock_both(person, other):
        has_words = Message.objects.of(other).exists() or Memory.objects.of(other).exists()
        if has_words or Alias.objects.of(other).count() > 1:
            return False
        merge_people(target=person, source=other, actor=actor)
        return True
