"""A pair as the numbers that the learned model reads. Changing them means training it again."""

from collections.abc import Collection
from itertools import pairwise

from memories.embedding import encoder
from memories.engines.local.judging.attributes import STRICT
from memories.engines.local.judging.pair import Pair, all_values, dimensions, unmatched
from memories.engines.local.judging.shape import Shape

_LATER_CUES = """change takeover now fresh correction addition repeat ended former unstarted underway done failed broken
mended running habit plan hedge once many single""".split()  # noqa: SIM905
_EARLIER_CUES = "change now ended former unstarted underway done broken running habit plan once many single".split()  # noqa: SIM905
_KINDS = ("date", "time", "money", "number", "weekday", "year")
# Beyond these, the words that differ are not worth embedding by themselves.
_CLOSE_COSINE, _FEW_WORDS = 0.8, 3


def is_worth_weighing(pair: Pair) -> bool:
    """Whether anything at all links the claims. Most neighbours stop here."""
    if pair.common_attributes or pair.rival_classes or (pair.is_follow_up and pair.rival_values):
        return True
    if pair.is_bilingual:
        return pair.cosine >= 0.75 or bool(pair.shared)
    overlap = len(pair.shared) / max(1, min(len(pair.old.words), len(pair.new.words)))
    return pair.cosine >= 0.8 or (overlap >= 0.2 and pair.cosine >= 0.6)


def describe_pair(pair: Pair) -> dict[str, float]:
    return _wording(pair) | _values(pair) | _cues(pair) | _evidence(pair)


def likeness_of_differences(pair: Pair) -> float:
    """How alike the differing words are: high for a translation, middling for two values of a kind, 0 if not asked."""
    sides = (pair.old, pair.only_old), (pair.new, pair.only_new)
    is_close = pair.cosine >= _CLOSE_COSINE or bool(pair.rival_attributes)
    if not is_close or not all(0 < len(words) <= _FEW_WORDS for _, words in sides):
        return 0
    old, new = encoder().encode([" ".join(shape.written[word] for word in words) for shape, words in sides])
    return float(old @ new)


def _share(part: Collection[str], whole: Collection[str]) -> float:
    return len(part) / len(whole) if whole else 0


def _wording(pair: Pair) -> dict[str, float]:
    old, new = pair.old, pair.new
    lost_topic, new_topic = unmatched(old.topic, new), unmatched(new.topic, old)
    lost_names, new_names = unmatched(old.names, new), unmatched(new.names, old)
    shared, likeness = set(pair.shared), likeness_of_differences(pair)
    old_dimensions, new_dimensions = dimensions(old), dimensions(new)
    return {
        "cosine": (pair.cosine - 0.8) * 10,
        "nearly the same": max(0, pair.cosine - 0.92) * 20,
        "differences compared": likeness > 0,
        "differences alike": (likeness - 0.7) * 8 if likeness else 0,
        "bilingual": pair.is_bilingual,
        "follow-up": pair.is_follow_up,
        "shared": min(len(shared), 5) / 2,
        "nothing shared": not shared,
        "shared phrase": not set(pairwise(old.words)).isdisjoint(pairwise(new.words)),
        "share lost": _share(pair.only_old, old.words),
        "share added": _share(pair.only_new, new.words),
        "lost": min(len(pair.only_old), 8) / 3,
        "added": min(len(pair.only_new), 8) / 3,
        "nothing lost": not pair.only_old,
        "nothing added": not pair.only_new,
        "one substitution": pair.substitutions == 1,
        "substitutions": pair.substitutions > 1,
        "topic lost": _share(lost_topic, old.topic),
        "topic added": _share(new_topic, new.topic),
        "topics differ": bool(lost_topic and new_topic),
        "earlier topic kept": bool(old.topic) and not lost_topic,
        "later topic known": bool(new.topic) and not new_topic,
        "names shared": not shared.isdisjoint(old.names | new.names),
        "names lost": bool(lost_names),
        "names added": bool(new_names),
        "names differ": bool(lost_names and new_names),
        "people differ": old.people != new.people,
        "dimension": bool(pair.dimension),
        "dimension added": bool(new_dimensions.keys() - old_dimensions.keys()),
        "dimension lost": bool(old_dimensions.keys() - new_dimensions.keys()),
        "shares a word of many values": not shared.isdisjoint(new.tags.get("many", ())),
        "shares a word of one value": not shared.isdisjoint(new.tags.get("single", ())),
        "word of one value differs": _has_own(old, "single", pair.only_old) and _has_own(new, "single", pair.only_new),
        "earlier copular": old.copular,
        "later copular": new.copular,
    }


def _has_own(shape: Shape, tag: str, own: list[str]) -> bool:
    return not shape.tags.get(tag, frozenset()).isdisjoint(own)


def _values(pair: Pair) -> dict[str, float]:
    old, new, rivals = pair.old, pair.new, pair.rival_values
    numbers = [[float(number) for number in shape.values.get("number", ())] for shape in (old, new)]
    return {f"rival {kind}": kind in rivals for kind in _KINDS} | {
        "rival values": bool(rivals),
        "several rival values": len(set(rivals) - {"year"}) > 1,
        "rival identifiers": "code" in rivals or ("number" in rivals and min(max(side) for side in numbers) > 999),
        "values shared": not all_values(old).isdisjoint(all_values(new)),
        "values lost": bool(pair.lost_values),
        "values added": bool(pair.added_values),
        "same unit": "number" in rivals and not old.units.isdisjoint(new.units),
        "number grew": "number" in rivals and max(numbers[1]) > max(numbers[0]),
        "rival strict attribute": not pair.rival_attributes.isdisjoint(STRICT),
        "rival loose attribute": bool(pair.rival_attributes - STRICT),
        "same attribute value": bool(pair.common_attributes - pair.rival_attributes),
        "other attributes": bool(old.attributes and new.attributes) and not pair.common_attributes,
        "rival states": any(kind.startswith("states:") for kind in pair.rival_classes),
        "rival alternatives": any(kind.startswith("alternatives:") for kind in pair.rival_classes),
        "puts the earlier aside": not new.former.isdisjoint({*old.words, *all_values(old)}),
    }


def _cues(pair: Pair) -> dict[str, float]:
    return (
        {f"later {cue}": cue in pair.cues for cue in _LATER_CUES}
        | {f"earlier {cue}": pair.old.has(cue) for cue in _EARLIER_CUES}
        | {
            "change nearby": not pair.cues_nearby.isdisjoint(("change", "correction")),
            "turns negative": pair.flips and pair.new.negated,
            "turns positive": pair.flips and pair.old.negated,
            "marks added": bool(pair.new.marks - pair.old.marks),
            "marks lost": bool(pair.old.marks - pair.new.marks),
        }
    )


def _evidence(pair: Pair) -> dict[str, float]:
    """Combinations that matter, spelled out so that a small set of examples can weigh them."""
    old, new = pair.old, pair.new
    agreement = 1 - min(_share(pair.only_old, old.words), _share(pair.only_new, new.words))
    differs = bool(pair.rival_values or pair.rival_classes or pair.rival_attributes)
    announced = not pair.cues.isdisjoint(("change", "correction", "takeover", "now"))
    return {
        "agreement": agreement,
        "only the value differs": bool(pair.rival_values) and not (pair.only_old and pair.only_new),
        "value and words differ": bool(pair.rival_values) and pair.substitutions > 0,
        "announced new value": announced and differs,
        "announced, in agreement": announced * agreement,
        "flip, in agreement": pair.flips * agreement,
        "progress, in agreement": makes_progress(pair) * agreement,
        "running figure": bool(pair.rival_values) and (old.has("running") or new.has("running")),
        "one thing, described anew": old.copular and bool(old.topic) and old.topic == new.topic,
        "says the same": not (pair.only_new or pair.added_values or pair.flips or differs or new.marks - old.marks),
        "says more": not (pair.only_old or pair.lost_values or pair.flips or differs or new.marks != old.marks),
    }


def makes_progress(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if old.has("broken") and new.has("mended", "done"):
        return True
    is_open = old.has("unstarted", "underway", "plan") or (old.negated and old.has("done"))
    return (is_open and new.has("done", "failed", "mended")) or (old.has("unstarted") and new.has("underway"))
