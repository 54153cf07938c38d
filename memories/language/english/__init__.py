"""A small grammar of English chat: `tokens` and `tagging` read words, `clauses` cuts them, the rest rewrites."""

from memories.language.english.reader import EnglishReader

__all__ = ["EnglishReader"]
