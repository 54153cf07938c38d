"""A memory's chain, laid out for drawing. The caller holds a scope that shows it."""

from collections import defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter
from uuid import UUID

from memories.chains import ancestor_ids, descendant_ids
from memories.models import Link, Memory

REACH = 6  # generations drawn on each side of the memory


@dataclass
class Version:
    memory: Memory
    number: int
    kind: str  # of the link that led here
    parents: list[int]  # by number; empty where the drawing leaves no doubt


@dataclass
class Lineage:
    generations: list[list[Version]]
    earlier: int  # versions left out
    later: int


def lineage_of(memory: Memory, *rivals: Memory) -> Lineage:
    """Every version of the memories, with the other parts of any split that they came from."""
    families = {side.pk: ancestor_ids(side) | descendant_ids(side) for side in (memory, *rivals)}
    # A rival with no other version is left out: beside the other's first version it would look like a branch.
    sides = [pk for pk, family in families.items() if len(family) > 1] or [memory.pk]
    ids = set[UUID]().union(*(families[pk] for pk in sides))
    links = Link.objects.beside([memory]).filter(old__in=ids).order_by("id").values_list("old_id", "new_id", "kind")
    parents: dict[UUID, list[UUID]] = {pk: [] for pk in ids}
    kinds = {}
    for old, new, kind in links:
        parents.setdefault(new, []).append(old)
        kinds[new] = kind
    layers = _layers(parents)
    centre = next(depth for depth, layer in enumerate(layers) if sides[0] in layer)
    start, end = max(centre - REACH, 0), centre + REACH + 1
    drawn = layers[start:end]
    numbers = {pk: number for number, pk in enumerate((pk for layer in layers for pk in layer), 1)}
    rows = Memory.objects.beside([memory]).defer("vector").in_bulk([pk for layer in drawn for pk in layer])
    generations = [
        [
            Version(rows[pk], numbers[pk], kinds.get(pk, ""), _unless_plain(parents[pk], above, numbers))
            for pk in layer
            if pk in rows  # else erased since the links were read
        ]
        for above, layer in zip([[], *drawn], drawn, strict=False)
    ]
    return Lineage(generations, sum(map(len, layers[:start])), sum(map(len, layers[end:])))


def _layers(parents: dict[UUID, list[UUID]]) -> list[list[UUID]]:
    """Each version lies one step below the lowest of its predecessors."""
    depths: dict[UUID, int] = {}
    layers = defaultdict(list)
    for pk in TopologicalSorter(parents).static_order():
        depths[pk] = 1 + max((depths[parent] for parent in parents[pk]), default=-1)
        layers[depths[pk]].append(pk)
    return [sorted(layers[depth]) for depth in sorted(layers)]


def _unless_plain(parents: list[UUID], above: list[UUID], numbers: dict[UUID, int]) -> list[int]:
    return [] if len(parents) == 1 and parents == above else sorted(numbers[parent] for parent in parents)
