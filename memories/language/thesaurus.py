"""Everyday synonyms and categories, across both languages, where an embedding is too weak to be trusted.

Each group of synonyms in `thesaurus.toml` has a tag. A text is indexed under the tags of its words and of their
categories; a query asks only for the tags of its own words. So "pets" finds a cat, but "cat" finds no dog.
"""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from memories.language.terms import terms

TAG = "#"


class _Tags(NamedTuple):
    own: dict[str, list[str]]
    with_categories: dict[str, list[str]]


def indexed_terms(text: str) -> list[str]:
    words, tags = terms(text), _tags().with_categories
    return words + list(dict.fromkeys(tag for word in words for tag in tags.get(word, ())))


def tags_of(term: str) -> list[str]:
    return _tags().own.get(term, [])


@cache
def _tags() -> _Tags:
    own, with_categories = defaultdict(list), defaultdict(list)
    for name, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items():
        synonyms, _, members = entry.partition(">")
        for term in _whole_terms(synonyms):
            own[term].append(TAG + name)
        for term in _whole_terms(f"{synonyms} {members}"):
            with_categories[term].append(TAG + name)
    return _Tags(dict(own), dict(with_categories))


def _whole_terms(words: str) -> set[str]:
    return {terms(word)[0] if word.isascii() else word for word in words.split()}
