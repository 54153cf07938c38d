"""Writing the audit log. An actor is `key:NAME`, `operator:USERNAME` or `command`."""

from collections.abc import Iterable

from memories.models import AuditEntry, Person, Space
from memories.scope import person_scope, space_scope


def audit_person(*, person: Person, actor: str, action: str, targets: Iterable[object] = ()) -> None:
    with person_scope(person):
        _save(AuditEntry(space_id=person.space_id, person_id=person.pk, actor=actor, action=action), targets)


def audit_space(*, space: Space, actor: str, action: str, targets: Iterable[object] = ()) -> None:
    with space_scope([space]):
        _save(AuditEntry(space=space, actor=actor, action=action), targets)


def _save(entry: AuditEntry, targets: Iterable[object]) -> None:
    entry.targets = [str(target) for target in targets]
    entry.save()
