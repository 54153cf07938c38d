"""Chinese chat, read into third-person sentences of one fact each."""

from memories.language.chinese.reader import ChineseReader

__all__ = ["ChineseReader"]
