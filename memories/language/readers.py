"""The reader for a text's language."""

from memories.language import Language, language_of
from memories.language.chinese import ChineseReader
from memories.language.english import EnglishReader
from memories.language.reader import Reader

READERS: dict[Language, Reader] = {"en": EnglishReader(), "zh": ChineseReader()}


def reader_for(text: str) -> Reader:
    return READERS[language_of(text)]
