"""The people who are remembered, and the base of every row that belongs to one of them."""

from collections.abc import Iterable
from typing import ClassVar, Self, TypeVar

from django.apps import apps
from django.db import models
from django.utils import timezone

from memories.models.fields import GUARDED
from memories.models.guards import RowSecurity, SameOwner
from memories.models.spaces import Space

MAX_NAME_CHARACTERS = 200

Row = TypeVar("Row", bound=models.Model)


class UnscopedQuery(RuntimeError):
    pass


class ScopedManager(models.Manager[Row]):
    """Refuses a query that names no user or space. Row-level security stands under it: see `memories.scope`."""

    def get_queryset(self) -> models.QuerySet[Row]:
        raise UnscopedQuery(f"Query {self.model.__name__} through of(), beside(), in_spaces() or across_users().")

    def of(self, person: "Person") -> models.QuerySet[Row]:
        return self.across_users().filter(person_id=person.pk)

    def beside(self, rows: Iterable["Owned"]) -> models.QuerySet[Row]:
        """Of the users who own `rows`. Every index is led by the user, so a lookup by any other id needs this too."""
        return self.across_users().filter(person_id__in={row.person_id for row in rows})

    def in_spaces(self, spaces: Iterable[Space]) -> models.QuerySet[Row]:
        return self.across_users().filter(space_id__in=[space.pk for space in spaces])

    def across_users(self) -> models.QuerySet[Row]:
        return super().get_queryset()


class Scoped(models.Model):
    space = models.ForeignKey(Space, related_name="+", **GUARDED)

    # Django's own machinery (relations, admin forms) uses the first manager, and cannot name a scope.
    unscoped: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        abstract = True


class Person(Scoped):
    """A user of a chat product; not a Django account."""

    space = models.ForeignKey(Space, models.PROTECT, related_name="+", db_index=False)
    name = models.CharField(max_length=MAX_NAME_CHARACTERS)  # the caller's first id for them
    # Every write raises the revision and stamps it on the rows that it changed, so a cache can catch up by reading
    # only those. Deleted rows leave no stamp: a cache older than `reset_revision` must be built anew.
    revision = models.BigIntegerField(default=0)
    reset_revision = models.BigIntegerField(default=0)
    embedding_model = models.CharField(max_length=200)  # of all their vectors
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "user"
        constraints = [
            RowSecurity(name="person_in_scope", person="id"),
            models.UniqueConstraint(fields=["space", "id"], name="person_of_space"),
        ]

    def __str__(self) -> str:
        return self.name


class Owned(Scoped):
    """A row of one user's data. A subclass that adds constraints must keep `Owned.Meta.constraints`."""

    person = models.ForeignKey(Person, related_name="+", verbose_name="user", **GUARDED)

    class Meta:
        abstract = True
        constraints = [
            RowSecurity(name="%(class)s_in_scope", person="person_id"),
            SameOwner(name="%(class)s_person_same_space", field="person", owner="space_id"),
        ]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Alias(Owned):
    """An id under which callers know a user. The first id is one too, so one index keeps all of them distinct."""

    person = models.ForeignKey(Person, related_name="aliases", verbose_name="user", **GUARDED)
    name = models.CharField(max_length=MAX_NAME_CHARACTERS)

    class Meta:
        verbose_name_plural = "aliases"
        indexes = [models.Index(fields=["person"], name="alias_of_person")]
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["space", "name"], name="one_user_for_an_id"),
        ]


class AuditEntry(Scoped):
    """Who did what kind of thing, and when. It never holds a user's words or id, so it outlives an erasure."""

    space = models.ForeignKey(Space, models.CASCADE, related_name="+", db_index=False)
    person_id = models.BigIntegerField(null=True, blank=True)
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=40)
    targets = models.JSONField(default=list, blank=True)  # ids of rows, as strings
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "audit entries"
        indexes = [
            models.Index(fields=["person_id", "id"], name="audit_of_person"),
            models.Index(fields=["space", "id"], name="audit_of_space"),
        ]
        constraints = [RowSecurity(name="audit_in_scope", person="person_id")]

    def __str__(self) -> str:
        return f"{self.action} by {self.actor}"


def owned_models() -> list[type[Owned]]:
    """Every table of user data, for work that must leave none out."""
    return [model for model in apps.get_models() if issubclass(model, Owned)]
