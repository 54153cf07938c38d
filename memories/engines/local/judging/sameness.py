"""Whether one claim of a pair can be dropped with nothing lost."""

from collections.abc import Iterable

from memories.embedding import encoder
from memories.engines.local.judging.pair import Pair, dimensions, unmatched
from memories.engines.local.judging.shape import Shape

_STANCES = ("former", "unstarted", "done", "failed", "broken", "mended", "plan", "lack")
# Beyond these, the words that differ are not worth embedding by themselves.
_CLOSE_COSINE, _FEW_WORDS = 0.8, 3
_TRANSLATION, _SYNONYM = 0.84, 0.93


def adds_nothing(pair: Pair) -> bool:
    """Whether the earlier claim says all that the later one does."""
    old, new = pair.old, pair.new
    if pair.added_values or not _agree(pair) or not (pair.shared or pair.common_attributes or pair.cosine >= 0.85):
        return False
    if pair.is_bilingual and pair.only_new:
        return likeness_of_differences(pair) >= _TRANSLATION
    added = _unsaid(new.words, old)
    if pair.common_attributes:  # "reports to Ana" and "manager is Ana" differ only in how they name the attribute
        return len(added) <= 1 and new.attributes.keys() <= old.attributes.keys() and not _names_or_values(added, new)
    telling = [word for word in added if word not in new.tagged("light") or word in new.tagged("many")]
    if not telling or (len(telling) == 1 and len(pair.links) and not pair.only_old and _is_label(telling[0], pair)):
        return not _is_narrowed(new, old)
    return not unmatched(new.names, old) and likeness_of_differences(pair) >= _SYNONYM


def only_adds(pair: Pair) -> bool:
    """Whether the later claim says all that the earlier one does, and more."""
    old, new = pair.old, pair.new
    if _unsaid(old.words, new) or pair.lost_values or not _agree(pair) or not pair.links:
        return False
    # "Does not eat red meat" is less than "does not eat meat", and so is "likes jazz at weekends" than "likes jazz".
    is_weaker = old.negated or dimensions(new).keys() - dimensions(old).keys() or _is_narrowed(old, new)
    is_other_event = new.has("addition", "repeat") or old.past != new.past
    return not (is_weaker or is_other_event) and old.topic == new.topic and old.marks <= new.marks


def likeness_of_differences(pair: Pair) -> float:
    """How alike the differing words are: high for a translation, middling for two values of a kind, 0 if not asked."""
    sides = (pair.old, pair.only_old), (pair.new, pair.only_new)
    is_close = pair.cosine >= _CLOSE_COSINE or (pair.is_bilingual and pair.cosine >= 0.7) or pair.rival_attributes
    if not is_close or not all(0 < len(words) <= _FEW_WORDS for _, words in sides):
        return 0
    old, new = encoder().encode([shape.spell(words) for shape, words in sides])
    return float(old @ new)


def _agree(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    has_rivals = pair.rival_values or pair.rival_classes or (pair.rival_attributes and not pair.is_bilingual)
    if (
        pair.flips
        or has_rivals
        or pair.dimension
        or pair.is_reversed
        or new.former - old.former
        or old.owner != new.owner
    ):
        return bool(old.owner != new.owner and "manager" in pair.common_attributes - pair.rival_attributes)
    if new.has("change") and not old.has("change") and not pair.common_attributes:
        return False
    is_same_fault = old.tagged("broken") == new.tagged("broken") and old.tagged("done") >= new.tagged("done")
    return is_same_fault and all(old.has(stance) == new.has(stance) for stance in _STANCES)


def _unsaid(words: Iterable[str], other: Shape) -> list[str]:
    """Stricter than `unmatched`: 茶 is not 奶茶, though a word may be segmented differently."""
    known = {*other.words, *other.former, *other.marks, other.speaker}
    run = "".join(other.written.values())
    return [
        word
        for word in words
        if word not in known and (word.isascii() or word not in run or any(held.endswith(word) for held in known))
    ]


def _names_or_values(words: list[str], shape: Shape) -> bool:
    telling = shape.names.union(shape.tagged("occupation") - {"manag"}, *shape.attributes.values())
    return not telling.isdisjoint(words)


def _is_label(word: str, pair: Pair) -> bool:
    """Whether `word` only says what a value is, as "address" does of an email address."""
    return bool(pair.new.values) and not pair.lost_values and pair.cosine >= 0.95 and word not in pair.new.names


def _is_narrowed(short: Shape, long: Shape) -> bool:
    """Whether the last word of `short` only qualifies another in `long`: "likes coffee", "likes coffee shops"."""
    last = short.words[-1] if short.words else ""
    is_verb_and_object = len(short.words) == 1 and not short.copular and bool(short.values)
    return not is_verb_and_object and any(one == last and two not in short.written for one, two in long.compounds)
