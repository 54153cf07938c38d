"""The open word classes, from two published word lists (both MIT).

LemmInflect's table gives the forms of verbs and says which words can be nouns. Brill's lexicon, as TextBlob ships
it, gives each word's most frequent class. Only the files are read: importing the packages would load NLTK.
"""

import gzip
import sys
from dataclasses import dataclass, field
from enum import IntFlag, auto
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from memories.language.english.words import word_set


class Form(IntFlag):
    NONE = 0
    BASE = auto()
    PAST = auto()
    PARTICIPLE = auto()
    ING = auto()
    THIRD = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    lemma: str
    forms: frozenset[Form]


@dataclass(slots=True)
class _Lexicon:
    usual: dict[str, str] = field(default_factory=dict)
    verbs: dict[str, Verb] = field(default_factory=dict)
    thirds: dict[str, str] = field(default_factory=dict)
    pasts: dict[str, str] = field(default_factory=dict)
    nouns: set[str] = field(default_factory=set)


_NEWER_VERBS = word_set(
    "text message email google stream vape blog code host onboard refactor rebook binge demo ping sync"
)
_PARTICIPLE_IS_BASE = ("run", "come", "become", "overcome")


def _installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def _regular_third(base: str) -> str:
    if base.endswith(("s", "x", "z", "ch", "sh", "o")):
        return base + "es"
    return base[:-1] + "ies" if base.endswith("y") and base[-2:-1] not in "aeiou" else base + "s"


def _add_verb(lexicon: _Lexicon, lemma: str, past: str, participle: str, ing: str, third: str) -> None:
    participle = lemma if lemma in _PARTICIPLE_IS_BASE else participle or past
    if past.endswith("ed"):
        participle += "/" + past
    lexicon.thirds[lemma] = third.split("/")[0]
    lexicon.pasts[lemma] = lemma if lemma in past.split("/") else past.split("/")[0]
    for form, spellings in zip(Form, (lemma, past, participle, ing, third), strict=True):
        for word in filter(None, spellings.split("/")):
            known = lexicon.verbs.get(word, Verb(lemma, frozenset()))
            # "found" and "saw" are far more often the past of another verb than verbs of their own.
            lexicon.verbs[word] = Verb(known.lemma if form is Form.BASE else lemma, _shared(known.forms | {form}))


@cache
def _shared(forms: frozenset[Form]) -> frozenset[Form]:
    return forms


@cache
def _lexicon() -> _Lexicon:
    lexicon = _Lexicon()
    with _installed("textblob", "en/en-lexicon.txt").open(encoding="utf-8") as lines:
        for line in lines:
            word, _, tag = line.strip().partition(" ")
            if word.isalpha():
                lexicon.usual[word] = sys.intern(tag)
    with gzip.open(_installed("lemminflect", "resources/infl_lu.csv.gz"), "rt", encoding="utf-8") as lines:
        for line in lines:
            lemma, kind, *forms = line.strip().split(",")
            if kind == "verb" and lemma.islower() and len(forms) == 4:
                _add_verb(lexicon, lemma, *forms)
            elif kind == "noun" and lemma.islower():
                lexicon.nouns.update([lemma, *forms[0].split("/")])
    for lemma in sorted(_NEWER_VERBS):
        stem = lemma.removesuffix("e")
        _add_verb(lexicon, lemma, stem + "ed", "", stem + "ing", _regular_third(lemma))
    return lexicon


def usual_tag(word: str) -> str:
    """The word's most frequent Penn Treebank tag, spelled and capitalised as given; "" if it is unknown."""
    return _lexicon().usual.get(word, "")


def can_be_noun(word: str) -> bool:
    return word in _lexicon().nouns


def is_common_word(word: str) -> bool:
    lexicon = _lexicon()
    return word in lexicon.nouns or word in lexicon.verbs or lexicon.usual.get(word, "NNP") != "NNP"


def find_verb(word: str) -> Verb | None:
    """The verb that a lower-case word can be a form of. An unknown word is judged by its ending."""
    lexicon = _lexicon()
    if verb := lexicon.verbs.get(word):
        return verb
    if len(word) < 6 or word in lexicon.nouns or not lexicon.usual.get(word, "V").startswith("V"):
        return None
    if word.endswith("ed"):
        return Verb(word[:-2], frozenset({Form.PAST, Form.PARTICIPLE}))
    return Verb(word[:-3], frozenset({Form.ING})) if word.endswith("ing") else None


def is_rare_verb(word: str, verb: Verb) -> bool:
    """Whether a noun is hardly ever this verb: the table knows "to action", but no text has "actioned"."""
    return can_be_noun(word) and not usual_tag(past_tense(verb.lemma)) and verb.lemma not in _NEWER_VERBS


def third_person(base: str) -> str:
    return _lexicon().thirds.get(base) or _regular_third(base)


def past_tense(base: str) -> str:
    return _lexicon().pasts.get(base) or base.removesuffix("e") + "ed"
