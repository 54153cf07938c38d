"""What in a pair's structure could make the later claim replace the earlier, and what rules that out."""

from enum import StrEnum, auto
from typing import NamedTuple

from memories.engines.local.judging.attributes import STRICT
from memories.engines.local.judging.grammar import USER
from memories.engines.local.judging.pair import Pair, all_values, dimensions
from memories.engines.local.judging.sameness import adds_nothing, only_adds

# People of whom one tends to have several, so that "a colleague" twice need not be one person.
_ONE_OF_MANY = ("friend", "colleague", "classmate", "neighbour", "cousin", "aunt", "uncle", "report")
_SCOPES = frozenset({"days", "reach", "setting", "environment", "season", "role", "daytime", "purpose", "direction"})
_CONDITIONS = frozenset({"when", "whenever", "if", "during", "时", "时候", "如果", "的话"})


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
    if _have_little_in_common(pair):
        return None
    if _makes_progress(pair):
        return Ground.PROGRESS
    if _reverses(pair):
        return Ground.REVERSAL
    if pair.rival_values or pair.rival_classes:
        return None if _is_other_count(pair) else Ground.VALUE
    old, new = pair.old, pair.new
    if old.has("opinion") or new.has("opinion"):
        return None
    is_one_frame = pair.substitutions == 1 and max(len(pair.only_old), len(pair.only_new)) <= 4
    if _announces_change(pair) or (is_one_frame and pair.links and is_announced(pair) and _offers_new_value(pair)):
        return Ground.ANNOUNCED
    return Ground.REWORDED if is_one_frame and pair.links and not new.past and not pair.flips else None


def is_announced(pair: Pair) -> bool:
    return not pair.cues.isdisjoint(("change", "correction", "takeover", "now")) or bool(pair.new.former)


def is_plain_change(pair: Pair, ground: Ground | None) -> bool:
    """Whether the structure leaves so little doubt that the model is not asked."""
    old, new = pair.old, pair.new
    if new.has("addition", "plan", "hedge", "opinion") or old.has("former", "addition", "opinion"):
        return False
    if not pair.rival_attributes.isdisjoint(STRICT) or _has_rival_states(pair):
        return not old.negated and not new.has("negation")
    is_known_thing = bool(new.changed) and new.changed.isdisjoint(pair.only_new) and not new.indefinite
    if ground is Ground.PROGRESS:
        return is_known_thing and old.has("unstarted", "underway", "broken") and len(pair.only_old) <= 3
    is_moved = (
        new.has("change") and is_known_thing and bool(old.topic) and old.topic <= new.changed | old.tagged("single")
    )
    return is_moved and (pair.has_rivals or not new.names.isdisjoint(pair.only_new))


def find_bar(pair: Pair) -> str:
    """The dimension that keeps both claims true whatever else they share, if their structure shows one."""
    if pair.dimension:
        return pair.dimension
    if "id" in pair.rival_values and not (pair.is_follow_up and "correction" in pair.cues):
        return "id"
    if _have_other_topics(pair):
        return "topic"
    if not pair.cues.isdisjoint(("change", "correction")):
        return ""
    bars = {
        "topic": _have_other_objects,
        "occasion": _are_separate_occasions,
        "actual": _is_aim_and_figure,
        "scope": _is_narrower,
        "direction": _is_way_back,
    }
    return next((name for name, holds in bars.items() if holds(pair)), "")


def _is_aim_and_figure(pair: Pair) -> bool:
    return ("actual" in dimensions(pair.old)) != ("actual" in dimensions(pair.new)) and not pair.new.has("done")


def _is_way_back(pair: Pair) -> bool:
    return pair.is_reversed and not {"from", "从"}.isdisjoint((*pair.old.written, *pair.new.written))


def _is_narrower(pair: Pair) -> bool:
    """Whether the later value holds only on some days, in some setting or under some condition."""
    old, new = pair.old, pair.new
    if not pair.has_rivals or "weekday" in pair.rival_values or not pair.cues.isdisjoint(("now", "running")):
        return False
    is_for_one_day = "weekday" in new.values and not ("date" in new.values or {"weekday", "date"} & old.values.keys())
    is_conditional = _CONDITIONS.isdisjoint(old.written) and not _CONDITIONS.isdisjoint(new.written) and not new.past
    return is_for_one_day or is_conditional or not _SCOPES.isdisjoint(dimensions(new).keys() - dimensions(old).keys())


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
    if pair.shared and new.has("change", "now") and pair.cosine >= 0.72:
        return True
    return pair.cosine >= (0.75 if pair.is_bilingual else 0.8 if new.has("change") and not old.past else 0.88)


def _have_little_in_common(pair: Pair) -> bool:
    """Whether each claim is mostly about things that the other does not mention."""
    if pair.counts_one_thing or pair.new.former or (pair.rival_classes and is_announced(pair)):
        return False
    sides = (pair.old, pair.only_old), (pair.new, pair.only_new)
    # A name of several words counts once.
    own = min(
        len(set(words) - shape.tagged("light") - shape.names) + 1 - shape.names.isdisjoint(words)
        for shape, words in sides
    )
    is_pointed = bool(pair.rival_values) or not pair.new.changed.isdisjoint(pair.links)
    return own > len(pair.links) + 1 + is_pointed


def _has_rival_states(pair: Pair) -> bool:
    return any(kind.startswith("states:") for kind in pair.rival_classes)


def _makes_progress(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if (
        new.has("unstarted")
        or (new.negated and not new.has("failed", "mended") and not old.tagged("ended") & new.marks)
        or old.marks == new.marks
    ):
        return False
    if not (pair.links or pair.is_follow_up or not pair.only_new) or "like" in old.words or old.has("opinion"):
        return False
    if (
        new.indefinite
        and not (old.has("underway", "plan") or old.negated)
        or new.indefinite
        and new.changed & set(pair.only_new)
    ):
        return False
    if old.has("broken") and not new.has("broken") and new.has("mended", "done", "change", "now", "repeat"):
        return True
    is_same_topic = bool(new.topic) and not pair.new_topic
    is_open = old.has("unstarted", "underway", "plan") or old.negated or "deadline" in old.words
    if new.has("done", "failed", "mended") and not (pair.rival_values and old.has("done")):
        return is_open or is_same_topic or not pair.only_new
    is_begun = new.has("underway") or (new.has("fresh") and not pair.only_new)
    return is_begun and (
        old.has("unstarted") or (bool(pair.links) and old.has("underway") and bool(new.topic) and not pair.new_topic)
    )


def _reverses(pair: Pair) -> bool:
    """Whether one denies what the other says, and not something beside it."""
    is_called_off = pair.new.has("ended") and pair.old.has("negation") and pair.old.has("done")
    if (
        not (pair.flips or is_called_off)
        or pair.old.has("lack", "opinion")
        or pair.new.has("lack")
        or pair.new.indefinite
    ):
        return False
    denial, own = (pair.new, pair.only_new) if pair.new.negated else (pair.old, pair.only_old)
    telling = [word for word in own if word not in denial.tagged("light")]
    if not pair.links:
        return not telling and (pair.is_follow_up or bool(pair.shared) or not pair.added_values)
    return len(telling) <= len(pair.links) + 2 * denial.has("ended")


def _announces_change(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if not new.former.isdisjoint(old.written) or (pair.only_new and not new.renewed.isdisjoint(old.topic)):
        return True
    if not _offers_new_value(pair):
        return False
    is_restated = bool(new.topic) and new.topic == old.topic and is_announced(pair)
    says_so = not pair.cues.isdisjoint(("change", "takeover")) or ("correction" in pair.cues and pair.is_follow_up)
    is_present = (
        "now" in pair.cues
        and not _verbs_differ(pair)
        and len(pair.only_new) <= 4
        and not pair.new_topic
        and not old.past
    )
    differs = (pair.only_new or pair.added_values or new.speaker != old.speaker) and (
        pair.only_old or pair.lost_values or new.changed & old.topic
    )
    return bool(differs) and (says_so or is_restated or is_present)


def _offers_new_value(pair: Pair) -> bool:
    """Not so "the studio is tidier now" beside "the studio is in Hackney", or "updated the site's footer"."""
    old, new = pair.old, pair.new
    if pair.added_values or new.speaker not in ("", USER, old.speaker):
        return True
    offered = set(pair.only_new) - new.tagged("light")
    if new.has("change") and not new.chinese:
        offered -= new.changed - new.names
    if old.names.intersection(pair.only_old) or pair.lost_values:
        offered -= new.tagged("adjective")
    return bool(offered)


def _verbs_differ(pair: Pair) -> bool:
    old, new = pair.old.tagged("verb"), pair.new.tagged("verb")
    return not old.isdisjoint(pair.only_old) and not new.isdisjoint(pair.only_new)


def _is_other_count(pair: Pair) -> bool:
    """Whether the later number counts some new deed, and is no new total: "has 45 magnets", "bought 2 magnets"."""
    old, new = pair.old, pair.new
    is_deed = new.past and (new.tagged("verb").intersection(pair.only_new) or new.has("done") > old.has("done"))
    is_total = new.has("running", "fresh") or is_announced(pair)
    return pair.rival_values == ["number"] and pair.counts_one_thing and bool(is_deed) and not is_total


def _have_other_objects(pair: Pair) -> bool:
    """Whether a noun differs as well as the value: four nights in Kyoto, two in Osaka."""
    if not pair.rival_values or pair.substitutions != 1 or pair.is_bilingual or pair.rival_attributes:
        return False
    sides = (pair.old, pair.only_old), (pair.new, pair.only_new)
    nouns = [set(own) - shape.tagged("light") - shape.tagged("verb") for shape, own in sides]
    is_short = max(len(pair.only_old), len(pair.only_new)) <= 3
    return all(nouns) and is_short and pair.cues.isdisjoint(("now", "running")) and not pair.rival_classes


def _have_other_topics(pair: Pair) -> bool:
    """The kitchen budget and the garden budget, or two of the speaker's friends."""
    old, new = pair.old, pair.new
    if old.owner.startswith(_ONE_OF_MANY) and new.owner and old.names.isdisjoint(new.names) and not is_announced(pair):
        return not old.owner.startswith("cousin/") and pair.has_rivals
    values = frozenset().union(*old.attributes.values(), *new.attributes.values())
    # The segmenter's verbs include 转化 and 退货, but before a copula they are nouns.
    verbs = frozenset() if old.copular and new.copular else old.tagged("verb") | new.tagged("verb")
    lost, added = set(pair.lost_topic) - values - verbs, set(pair.new_topic) - values - verbs
    if not lost or not added or pair.is_bilingual or (pair.rival_classes and "now" in pair.cues):
        return False
    is_parallel = not old.topic.isdisjoint(new.topic) and (old.copular == new.copular or not new.has("change"))
    return is_parallel or not (pair.cues & {"change", "correction", "done", "ended", "mended", "running"})


def _are_separate_occasions(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if new.has("now") or pair.flips:
        return False
    is_of_a_past_year = new.dated and "year" in new.values and not {"date", "month"} & new.values.keys()
    if new.has("former") or (is_of_a_past_year and new.past and old.values.get("year") != new.values["year"]):
        return True
    if new.has("addition") and not new.has("running") and {"date", "weekday", "time"} & set(pair.rival_values):
        return True
    is_event = new.dated and (old.dated or new.past) and {"date", "month", "year"} & set(pair.rival_values)
    return bool(is_event) and not (new.has("running") or pair.rival_attributes or _makes_progress(pair))
