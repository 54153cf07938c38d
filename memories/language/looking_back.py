"""Whether a turn refers back to an earlier time or to what somebody said."""

import re

from memories.language.folding import fold

_CUES = re.compile(
    r"""\b(?:yesterday|earlier|previously|previous\ \w+|the\ other\ day|(?:days?|weeks?|while)\ ago|back\ to
        |last\ (?:time|night|week|month|lesson|class|session|meeting)|remember\ (?:when|that|the|what|how)
        |(?:said|told\ (?:me|us)|mentioned|discussed|talked\ about|went\ over|suggested|recommended))\b
    |昨[天日晚]|前天|前[几两]天|那天|上(?:一?[次回]|周|个?星期|个?礼拜|个月|[节堂]课)|之前|先前|此前|刚才|还记得
    |[说讲提聊学问]过|提到|(?:老师|医生|教练|老板|领导|[你您他她])(?:说|讲)""",
    re.VERBOSE,
)


def looks_back(text: str) -> bool:
    return bool(_CUES.search(fold(text)))
