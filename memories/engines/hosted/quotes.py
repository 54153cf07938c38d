"""Find a model's quote in the text that it claims to come from."""

import re
import unicodedata

_PLAIN_PUNCTUATION = str.maketrans("‘’“”「」。、–—", '\'\'"""".,--')
_INSIDE_WORD = re.compile(r"(?<=[a-z])[a-z]|(?<=n)['’]t|(?<=\d)(?:\d|\.\d|,\d{3})", re.IGNORECASE)


class QuoteFinder:
    """Forgives what models change as they copy: spacing, case, character width and the style of punctuation."""

    def __init__(self, text: str) -> None:
        self._text = text
        folded = [_fold(character) for character in text]
        self._folded = "".join(folded)
        self._origins = [index for index, characters in enumerate(folded) for _ in characters]

    def find(self, quote: str) -> tuple[int, int] | None:
        # Models like to close a quote with a full stop that the text does not have there.
        whole = "".join(map(_fold, quote))
        return self._find(whole) or self._find(whole.rstrip("."))

    def _find(self, wanted: str) -> tuple[int, int] | None:
        at = self._folded.find(wanted) if wanted else -1
        while at >= 0:
            start, end = self._origins[at], self._origins[at + len(wanted) - 1] + 1
            if not self._is_inside_word(start) and not self._is_inside_word(end):
                return start, end
            at = self._folded.find(wanted, at + 1)
        return None

    def _is_inside_word(self, index: int) -> bool:
        """Part of a word or number is no quote: "I can" of "I can't", or "50" of "500" or "50,000"."""
        return bool(_INSIDE_WORD.match(self._text, index))


def _fold(character: str) -> str:
    return "".join(unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN_PUNCTUATION).split())
