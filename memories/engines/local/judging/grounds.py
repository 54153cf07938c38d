"""What in a pair's structure could make the later claim replace the earlier, and what rules that out."""

from enum import StrEnum, auto

from memories.engines.local.judging.pair import Pair, all_values, dimensions, unmatched


class Ground(StrEnum):
    ATTRIBUTE = auto()  # another value of a well-known attribute or state
    PROGRESS = auto()  # a later step, or a repair
    REVERSAL = auto()  # one denies what the other says
    VALUE = auto()  # another date, amount, number or member of a class
    ANNOUNCED = auto()  # the later one speaks of a change
    REWORDED = auto()  # the same frame around other words


def find_ground(pair: Pair) -> Ground | None:
    """Without a ground nothing is replaced, however alike the claims sound."""
    if pair.rival_attributes or any(kind.startswith("states:") for kind in pair.rival_classes):
        return Ground.ATTRIBUTE
    if not _are_linked(pair):
        return None
    old, new = pair.old, pair.new
    if _makes_progress(pair):
        return Ground.PROGRESS
    if pair.flips and not old.has("lack") and not new.has("lack"):
        return Ground.REVERSAL
    if pair.rival_values or pair.rival_classes:
        return Ground.VALUE
    brings_news = pair.only_new or pair.added_values or new.former
    if brings_news and (pair.only_old or pair.lost_values or new.former) and is_announced(pair):
        return Ground.ANNOUNCED
    is_one_frame = pair.substitutions == 1 and max(len(pair.only_old), len(pair.only_new)) <= 4
    return Ground.REWORDED if is_one_frame and not (old.has("opinion") or new.has("opinion") or new.past) else None


def is_announced(pair: Pair) -> bool:
    return not pair.cues.isdisjoint(("change", "correction", "takeover", "now")) or bool(pair.new.former)


def find_bar(pair: Pair) -> str:
    """The dimension that keeps both claims true whatever else they share, if their structure shows one."""
    old, new = pair.old, pair.new
    if pair.dimension:
        return pair.dimension
    if "correction" in pair.cues:
        return ""
    if "id" in pair.rival_values:
        return "id"
    if "change" in pair.cues:
        return ""
    if new.has("former") and not new.has("now") and not pair.flips:
        return "occasion"
    is_event = old.dated and new.dated and {"date", "month", "year"} & set(pair.rival_values)
    if is_event and not (new.has("running", "now") or pair.rival_attributes or _makes_progress(pair)):
        return "occasion"
    if ("actual" in dimensions(old)) != ("actual" in dimensions(new)) and not new.has("done"):
        return "actual"
    return "direction" if pair.is_reversed and len(old.names) > 1 else ""


def _are_linked(pair: Pair) -> bool:
    """Whether anything ties the claims to one matter."""
    if pair.links or pair.rival_classes or pair.common_attributes or not pair.new.former.isdisjoint(pair.old.written):
        return True
    if any(len(value) > 3 and value.isalnum() for value in all_values(pair.old) & all_values(pair.new) - _years(pair)):
        return True
    is_elliptical = len(pair.only_new) <= 2 and (pair.is_follow_up or not pair.only_new)
    is_same_kind = is_announced(pair) and pair.cosine >= 0.8
    return is_elliptical or is_same_kind or pair.cosine >= (0.75 if pair.is_bilingual else 0.88)


def _years(pair: Pair) -> frozenset[str]:
    return pair.new.values.get("year", frozenset())


def _makes_progress(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if new.has("unstarted") or (new.negated and not new.has("failed", "mended")) or old.marks == new.marks:
        return False
    if old.has("broken") and new.has("mended", "done", "change"):
        return True
    is_same_topic = bool(new.topic) and not unmatched(new.topic, old)
    is_open = old.has("unstarted", "underway", "plan") or old.negated or "deadline" in old.words
    if new.has("done", "failed", "mended"):
        return is_open or is_same_topic
    return new.has("underway") and (old.has("unstarted") or (is_same_topic and old.has("underway")))
