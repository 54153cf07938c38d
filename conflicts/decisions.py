"""Carrying out a person's decision so that it is audited and can be undone."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.apps import apps
from django.db.models import Q
from django.utils.translation import gettext as _

from conflicts.models import Conflict, Decision
from conflicts.writing import write
from memories.errors import Clash
from memories.models import Link, Memory, Owned, Person, Source
from memories.scope import person_scope
from memories.store import Changes, get_row

Result = TypeVar("Result")


def decide(
    person: Person, plan: Callable[[Changes, Decision], Result], *, kind: Decision.Kind, target_id: UUID, actor: str
) -> tuple[Decision, Result]:
    def plan_with_journal(changes: Changes) -> tuple[Decision, Result]:
        decision = Decision(kind=kind, target_id=target_id, actor=actor)
        result = plan(changes, decision)
        _write_journal(changes, decision)
        changes.add(decision)
        changes.audit(actor=actor, action=kind, target=target_id)
        return decision, result

    return write(person, plan_with_journal)


def last_decision(*, person: Person, target_id: UUID) -> Decision | None:
    """The decision in force on a conflict, pending item or memory."""
    with person_scope(person):
        return Decision.objects.of(person).filter(target_id=target_id, undone=False).order_by("id").last()


def undo_decision(*, person: Person, decision_id: UUID, actor: str) -> Decision:
    """Put back all that the decision changed, or say which later change prevents it."""

    def plan(changes: Changes) -> Decision:
        decision = get_row(Decision, person, decision_id)
        with person_scope(person):
            _refuse_if_built_upon(person, decision)
            _reverse(changes, decision.journal)
        changes.update(decision, undone=True)
        changes.audit(actor=actor, action="undo", target=decision.target_id)
        return decision

    return write(person, plan)


def refuse_if_replaced(links: Iterable[Link]) -> None:
    for link in links:
        names = {"old": link.old.content, "new": link.new.content}
        raise Clash(_("“%(old)s” has since been replaced by “%(new)s”. Undo or overrule that first.") % names)


def _write_journal(changes: Changes, decision: Decision) -> None:
    """The journal holds ids and small values, never a memory's text. Only links are ever removed."""
    rows = [*changes.added, *changes.updated, *changes.removed]
    memories = {row.pk for row in rows if isinstance(row, Memory)}
    with person_scope(changes.person):
        links = set(Link.objects.of(changes.person).filter(old__in=memories).values_list("id", flat=True))
    journal = {
        "added": [[row._meta.label, row.pk] for row in changes.added],
        "updated": [
            [row._meta.label, row.pk, {name: [value, getattr(row, name)] for name, value in former.items()}]
            for row, former in changes.updated.items()
        ],
        "removed": [
            {field.attname: getattr(row, field.attname) for field in row._meta.fields} for row in changes.removed
        ],
        "links": list(links),  # that led from its memories beforehand
    }
    decision.journal = json.loads(json.dumps(journal, default=str))
    decision.touched = list({decision.target_id, *(row.pk for row in rows)})


def _refuse_if_built_upon(person: Person, decision: Decision) -> None:
    if decision.undone:
        raise Clash(_("That decision has already been undone."))
    added = [pk for _label, pk in decision.journal["added"]]
    links = Link.objects.of(person).filter(Q(old__in=decision.touched) | Q(new__in=added))
    refuse_if_replaced(links.exclude(pk__in=added + decision.journal["links"]).select_related("old", "new")[:1])
    if source := Source.objects.of(person).filter(memory__in=added).exclude(pk__in=added).first():
        raise Clash(
            _("“%(memory)s” has been said again since, and undoing would lose that.") % {"memory": source.memory}
        )
    later = Decision.objects.of(person).filter(id__gt=decision.pk, undone=False, touched__overlap=decision.touched)
    if blocker := later.order_by("id").last():
        names = {"actor": blocker.actor, "at": f"{blocker.at:%Y-%m-%d %H:%M} UTC"}
        raise Clash(_("A later decision by %(actor)s (%(at)s) rests on this one. Undo that first.") % names)


def _reverse(changes: Changes, journal: dict[str, Any]) -> None:
    def find(label: str, pk: str) -> Any:
        return apps.get_model(label).objects.of(changes.person).filter(pk=pk).first()

    for row in filter(None, (find(*key) for key in journal["added"])):
        changes.remove(row)
    for link in journal["removed"]:
        changes.add(Link(**{name: _field(Link, name).to_python(value) for name, value in link.items()}))
    for label, pk, fields in journal["updated"]:
        if row := find(label, pk):
            changes.update(row, **_former_values(row, fields))


def _former_values(row: Owned, fields: dict[str, list[Any]]) -> dict[str, Any]:
    """A value that has changed again since, such as an importance raised by a repeat, is left alone."""
    values = {}
    for name, pair in fields.items():
        before, after = map(_field(type(row), name).to_python, pair)
        if name == "status" or getattr(row, name) == after:
            values[name] = before
    if isinstance(row, Conflict):
        values["version"] = row.version + 1  # a card from before the decision must not pass as fresh
    return values


def _field(model: type[Owned], name: str) -> Any:
    return model._meta.get_field(name)
