"""Whether one claim of a pair can be dropped with nothing lost.

Embeddings are no help here: "beef" is nearer to 猪肉 than "pork" is. Only listed synonyms count as one word.
"""

from memories.engines.local.judging.pair import Pair
from memories.engines.local.judging.shape import Shape

_STANCES = ("former", "unstarted", "done", "failed", "mended", "plan", "lack")
_WISHES = frozenset({"like", "want", "need", "prefer", "希望", "要求"})
_NAMING = frozenset({"name", "call", "叫", "名叫", "叫做", "取名"})
_POLES = frozenset({"off", "down", "out", "under", "after", "only", "不到", "以上", "以下", "以内"})
_ALIKE, _MUCH_ALIKE, _VERY_ALIKE = 0.84, 0.9, 0.93


def adds_nothing(pair: Pair) -> bool:
    """Whether the earlier claim says all that the later one does."""
    old, new = pair.old, pair.new
    if pair.added_values or not (pair.links or pair.common_attributes or new.values) or not _agree(pair):
        return False
    if set(new.words) <= {new.speaker} and not new.values:
        return False
    added = _unsaid(new, old)
    if not _NAMING.isdisjoint(old.written):
        added = [word for word in added if word != "name"]
    if (not added and not _unsaid(old, new)) or _have_same_characters(pair):
        return True
    if pair.common_attributes:  # "reports to Ana" and "manager is Ana" differ only in how they name the attribute
        if added and not pair.only_old and "job" not in pair.common_attributes:
            return False
        telling = new.names.union(new.tagged("occupation") - {"manag"}, *new.attributes.values())
        return len(added) <= 1 and new.attributes.keys() <= old.attributes.keys() and telling.isdisjoint(added)
    if pair.cosine < _ALIKE and (pair.only_old or pair.only_new) and not pair.is_bilingual:
        return False
    # "Needs coffee" is not "likes coffee", though "wants short answers" is "prefers short answers".
    lost = _unsaid(old, new)
    # A passing mention is no repeat: "volunteers at the zoo" says what "gave a talk at the zoo they help at" implies.
    if len(lost) > len(pair.links) + len(new.values) or (old.substance(lost) > 1 and pair.cosine < _MUCH_ALIKE):
        return False
    if not old.chinese and (old.is_vague or new.is_vague or old.past != new.past):
        return False
    if _WISHES.intersection(added) and _WISHES.intersection(lost) and len(pair.links) > 1:
        added = [word for word in added if word not in _WISHES]
    is_loose = bool(new.values) or pair.is_bilingual or len(pair.links) > 1 or (not lost and pair.cosine >= _MUCH_ALIKE)
    if not added or (is_loose and new.tagged("light").issuperset(added) and _WISHES.isdisjoint(added)):
        return not _is_narrowed(new, old)
    # Beside the same values, one more word only says what they are: "address" of an email address.
    is_label = len(added) == 1 and new.values and not pair.lost_values and pair.cosine >= _VERY_ALIKE
    return bool(is_label) and not pair.only_old and new.names.isdisjoint(added)


def only_adds(pair: Pair) -> bool:
    """Whether the later claim says all that the earlier one does, and more."""
    old, new = pair.old, pair.new
    if pair.only_old or pair.lost_values or not pair.links or pair.cosine < _ALIKE or _unsaid(old, new):
        return False
    # "Does not eat red meat" is less than "does not eat meat", and so is "likes jazz at weekends" than "likes jazz".
    is_weaker = old.negated or new.dimensions.keys() - old.dimensions.keys() or _is_narrowed(old, new)
    is_other_event = new.has("addition", "repeat") or old.past != new.past or old.marks != new.marks
    return not (is_weaker or is_other_event) and old.topic == new.topic and _agree(pair)


def _agree(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    if pair.flips or pair.has_rivals or pair.dimension or pair.is_reversed or new.former - old.former:
        return False
    if _POLES.intersection(old.written) != _POLES.intersection(new.written):
        return False
    if "manager" not in pair.common_attributes and old.owner != new.owner:
        return False
    if not (pair.common_attributes or new.marks - new.tagged("running") - new.tagged("ended") <= old.marks | {"正在"}):
        return False
    is_same_step = old.tagged("broken") == new.tagged("broken") and old.has("done") == new.has("done")
    return (
        is_same_step
        and old.tagged("opinion") >= new.tagged("opinion")
        and all(old.has(cue) == new.has(cue) for cue in _STANCES)
    )


def _have_same_characters(pair: Pair) -> bool:
    """Chinese may say one thing in another order, which the segmenter then cuts differently."""
    old, new = (set("".join(shape.written[word] for word in shape.words)) for shape, _ in pair.sides)
    has_names = any(not shape.names.isdisjoint(own) for shape, own in pair.sides)
    return pair.old.chinese and pair.cosine >= _ALIKE and old == new and not has_names and not pair.lost_values


def _unsaid(shape: Shape, other: Shape) -> list[str]:
    """The words of `shape` that `other` lacks. 茶 is not 奶茶, though a word may be segmented differently."""
    known, run = other.known, "".join(other.written.values())
    return [
        word
        for word in shape.words
        if word not in known and (word.isascii() or word not in run or any(held.endswith(word) for held in known))
    ]


def _is_narrowed(short: Shape, long: Shape) -> bool:
    """Whether the last word of `short` only qualifies another in `long`: "likes coffee", "likes coffee shops"."""
    if not short.words or short.values:
        return False
    light = long.tagged("light")
    return any(one == short.words[-1] and two not in short.written and two not in light for one, two in long.compounds)
