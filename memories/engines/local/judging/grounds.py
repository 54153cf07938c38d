"""What in a pair's structure could make the later claim replace the earlier, and what rules that out."""

from enum import StrEnum, auto
from typing import NamedTuple

from memories.engines.local.judging.attributes import STRICT
from memories.engines.local.judging.pair import Pair, all_values, dimensions
from memories.engines.local.judging.sameness import adds_nothing, only_adds

# People of whom one tends to have several, so that "a colleague" twice need not be one person.
_ONE_OF_MANY = ("friend", "colleague", "classmate", "neighbour", "cousin", "aunt", "uncle", "report")
_SCOPES = frozenset({"days", "reach", "setting", "environment", "season", "role", "daytime", "purpose"})


class Ground(StrEnum):
    ATTRIBUTE = auto()  # another value of a well-known attribute or state
    PROGRESS = auto()  # a later step, or a repair
    REVERSAL = auto()  # one denies what the other says
    VALUE = auto()  # another date, amount, number or member of a class
    ANNOUNCED = auto()  # the later one speaks of a change
    REWORDED = auto()  # the same frame around other words


class Grounds(NamedTuple):
    ground: Ground | None
    bar: str
    adds_nothing: bool
    only_adds: bool


def read_grounds(pair: Pair) -> Grounds | None:
    """What the pair's structure allows, or None where it allows nothing. Most neighbours stop here."""
    if not _are_linked(pair):
        return None
    ground, is_repeat, is_refinement = find_ground(pair), adds_nothing(pair), only_adds(pair)
    return Grounds(ground, find_bar(pair), is_repeat, is_refinement) if ground or is_repeat or is_refinement else None


def find_ground(pair: Pair) -> Ground | None:
    """Without a ground nothing is replaced, however alike the claims sound."""
    if pair.rival_attributes or _has_rival_states(pair):
        return Ground.ATTRIBUTE
    if _makes_progress(pair):
        return Ground.PROGRESS
    if _reverses(pair):
        return Ground.REVERSAL
    if pair.rival_values or pair.rival_classes:
        return Ground.VALUE
    old, new = pair.old, pair.new
    if old.has("opinion") or new.has("opinion"):
        return None
    is_one_frame = pair.substitutions == 1 and max(len(pair.only_old), len(pair.only_new)) <= 4
    if _announces_change(pair) or (is_one_frame and pair.links and is_announced(pair)):
        return Ground.ANNOUNCED
    return Ground.REWORDED if is_one_frame and pair.links and not new.past and not pair.flips else None


def is_announced(pair: Pair) -> bool:
    return not pair.cues.isdisjoint(("change", "correction", "takeover", "now")) or bool(pair.new.former)


def is_plain_change(pair: Pair) -> bool:
    """Another home, employer or state of life needs no model, unless it is said to be a further one."""
    is_sole = not pair.rival_attributes.isdisjoint(STRICT) or _has_rival_states(pair)
    is_qualified = pair.old.negated or pair.new.has("negation", "addition", "plan", "hedge", "opinion")
    return is_sole and not is_qualified and not pair.old.has("former", "addition")


def find_bar(pair: Pair) -> str:
    """The dimension that keeps both claims true whatever else they share, if their structure shows one."""
    old, new = pair.old, pair.new
    if pair.dimension:
        return pair.dimension
    if "id" in pair.rival_values and not (pair.is_follow_up and "correction" in pair.cues):
        return "id"
    if _have_other_topics(pair):
        return "topic"
    if not pair.cues.isdisjoint(("change", "correction")):
        return ""
    if _are_separate_occasions(pair):
        return "occasion"
    if ("actual" in dimensions(old)) != ("actual" in dimensions(new)) and not new.has("done"):
        return "actual"
    is_scoped = _SCOPES.intersection(dimensions(new).keys() - dimensions(old).keys())
    is_for_one_day = "weekday" in new.values and not {"weekday", "date"} & {*old.values, *new.values} - {"weekday"}
    if pair.has_rivals and "now" not in pair.cues and (is_scoped or (is_for_one_day and "weekday" not in old.values)):
        return "scope"
    return "direction" if pair.is_reversed and {"from", "从"} & {*old.written, *new.written} else ""


def _are_linked(pair: Pair) -> bool:
    """Whether anything ties the claims to one matter."""
    old, new = pair.old, pair.new
    if pair.links or pair.common_attributes or pair.rival_classes or not new.former.isdisjoint(old.written):
        return True
    common_values = all_values(old) & all_values(new) - new.values.get("year", frozenset())
    if any(len(value) > 3 and value.isalnum() for value in common_values) or pair.counts_one_thing:
        return True
    if len(pair.only_new) <= 2 and (pair.is_follow_up or not pair.only_new):
        return bool(new.values or is_announced(pair))
    return pair.cosine >= (0.75 if pair.is_bilingual or new.has("change") else 0.88)


def _has_rival_states(pair: Pair) -> bool:
    return any(kind.startswith("states:") for kind in pair.rival_classes)


def _makes_progress(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if new.has("unstarted") or (new.negated and not new.has("failed", "mended")) or old.marks == new.marks:
        return False
    if not pair.links and not pair.is_follow_up and pair.only_new:
        return False
    if old.has("broken") and new.has("mended", "done", "change"):
        return True
    is_same_topic = bool(new.topic) and not pair.new_topic
    is_open = old.has("unstarted", "underway", "plan") or old.negated or "deadline" in old.words
    if new.has("done", "failed", "mended") and not (pair.rival_values and old.has("done")):
        return is_open or is_same_topic or not pair.only_new
    is_begun = new.has("underway") or (new.has("fresh") and not pair.only_new)
    return is_begun and (old.has("unstarted") or (is_same_topic and old.has("underway")))


def _reverses(pair: Pair) -> bool:
    """Whether one denies what the other says, and not something beside it."""
    if not pair.flips or pair.old.has("lack") or pair.new.has("lack"):
        return False
    denial, own = (pair.new, pair.only_new) if pair.new.negated else (pair.old, pair.only_old)
    telling = [word for word in own if word not in denial.tagged("light")]
    if not pair.links:
        return not telling and (pair.is_follow_up or bool(pair.shared) or not pair.added_values)
    return len(telling) <= len(pair.links) + 2 * denial.has("ended")


def _announces_change(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if not new.former.isdisjoint(old.written):
        return True
    is_restated = bool(new.topic) and new.topic == old.topic and is_announced(pair)
    says_so = not pair.cues.isdisjoint(("change", "takeover")) or ("correction" in pair.cues and pair.is_follow_up)
    differs = (pair.only_new or pair.added_values) and (pair.only_old or pair.lost_values)
    return bool(differs) and (says_so or is_restated)


def _have_other_topics(pair: Pair) -> bool:
    """The kitchen budget and the garden budget, or two of the speaker's friends."""
    old, new = pair.old, pair.new
    if old.owner.startswith(_ONE_OF_MANY) and new.owner and old.names.isdisjoint(new.names) and not is_announced(pair):
        return not old.owner.startswith("cousin/") and pair.has_rivals
    values = frozenset().union(*old.attributes.values(), *new.attributes.values())
    lost = [word for word in pair.lost_topic if word not in values and word not in old.tagged("verb")]
    added = [word for word in pair.new_topic if word not in values and word not in new.tagged("verb")]
    if not lost or not added or pair.is_bilingual:
        return False
    is_parallel = old.copular and new.copular and not old.topic.isdisjoint(new.topic)
    return is_parallel or not (pair.cues & {"change", "correction", "done", "ended", "mended", "running"})


def _are_separate_occasions(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if new.has("now") or pair.flips:
        return False
    if new.has("former") or (new.dated and new.past and "year" in new.values and not {"date", "month"} & new.values.keys()):
        return True
    is_event = old.dated and new.dated and {"date", "month", "year"} & set(pair.rival_values)
    return bool(is_event) and not (new.has("running") or pair.rival_attributes or _makes_progress(pair))
