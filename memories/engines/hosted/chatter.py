"""Turns that are not worth a call. A wrong guess here loses a fact, so only stock phrases count."""

import re
from collections.abc import Sequence

from memories.engines.hosted.pieces import Piece

MAX_CHARACTERS = 60

# Matched against letters and digits alone. Never "yes" or "no": they may settle something that was said long before.
_STOCK_PHRASES = re.compile(
    r"(?:(?:hi|hello|hey)(?:there)?|good(?:morning|afternoon|evening|night|bye)|bye|seeyou|cheers|thx"
    r"|thank(?:s|you)(?:alot|somuch|verymuch)?|okay|ok|gotit|cool|great|nice|lol|haha(?:ha)?"
    r"|你好|您好|嗨|早上好|下午好|晚上好|早安|晚安|在吗|再见|拜拜|(?:谢谢|多谢|感谢)[你您]?|辛苦了|好的|收到|明白了|知道了"
    r"|[嗯哦哈呀啊啦])*"
)
_INVITES_REPLY = re.compile(
    r"[?？吗呢]|要不要|是否|还是|确认|告诉我|建议|的话"
    r"|\b(?:let me know|tell me|confirm|shall i|should i|i can|i could|i suggest|would you|do you|if you|how about)\b",
    re.IGNORECASE,
)


def is_all_chatter(pieces: Sequence[Piece], earlier: Sequence[Piece]) -> bool:
    """Whether every user turn is a stock phrase, and none follows a question or an offer."""
    spoken = [*earlier, *pieces]
    return all(
        _is_stock(piece.text) and not _is_invited(piece, spoken[:index])
        for index, piece in enumerate(pieces, start=len(earlier))
        if piece.from_user
    )


def _is_stock(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and bool(_STOCK_PHRASES.fullmatch("".join(filter(str.isalnum, text.lower()))))


def _is_invited(piece: Piece, before: Sequence[Piece]) -> bool:
    for other in reversed(before):
        if not other.from_user or other.turn.name != piece.turn.name:
            return bool(_INVITES_REPLY.search(other.text))
    return False
