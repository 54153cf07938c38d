"""Turns that only keep a conversation going."""

import re

from memories.language.folding import fold

_PHRASES = re.compile(
    r"""\b(?:
        (?:good\ )?(?:morning|afternoon|evening|night)|good\ (?:day|one|job|point|idea|to\ know)|well\ done
        |how(?:'s|\ is|\ are|\ have|\ was)\ (?:it|you|things|everything|your\ day)(?:\ (?:going|doing|been))?
        |today
        |what'?s\ (?:up|new)|(?:are\ )?you\ (?:still\ )?there|any(?:one|body)\ (?:there|here)|who\ are\ you
        |(?:nice|good|great|glad)\ (?:to\ (?:meet|see|hear\ from)|(?:talking|chatting)\ (?:to|with))\ you
        |(?:see|talk\ to|catch)\ (?:you|ya)(?:\ (?:later|soon|tomorrow|around))?|talk\ (?:later|soon)|take\ care
        |have\ a\ (?:good|nice|great|lovely)\ \w+|long\ time\ no\ see|never\ ?mind|no\ (?:problem|worries)
        |(?:got|get|love|appreciate)\ (?:it|that)|i\ (?:see|understand|agree)|makes\ sense|fair\ enough|will\ do
        |(?:sounds|looks|all)\ (?:good|great|fine)|(?:that|this|it)\ (?:helps|helped|works|worked)|of\ course
        |for\ (?:the|your|all\ the)\ help|for\ (?:now|today|that|everything)|(?:hold|hang|go|carry)\ on|go\ ahead
        |(?:one|just\ a|wait\ a)\ (?:sec|second|moment|minute)|a\ (?:lot|bunch|million)|the\ best
        |hi+|hello+|hey+|hiya|howdy|yo|greetings|thanks?|thx|ty|cheers|bye|goodbye|goodnight|ok(?:ay)?|k+|alright
        |yes|yeah|yep|yup|no|nope|nah|sure|right|fine|good|great|cool|nice|awesome|perfect|excellent|brilliant
        |amazing|wonderful|lovely|interesting|helpful|exactly|indeed|understood|noted|gotcha|sorry|oops|please
        |welcome|wow|o+h+|a+h+|u+m+|h+m+|lol|(?:ha|he){2,}h?|continue|test(?:ing)?|done
        |(?:that|it|you|i)(?:'s|'re|'m)?|is|was|are|am|so|very|much|really|and|then|again|there|all|well|too|anyway
    )\b
    |[你您]们?好|大家好|早上好|上午好|中午好|下午好|晚上好|早安|午安|晚安|早|哈[喽啰罗]|嗨|喂|在不在|在[吗么嘛]|有人[吗么]
    |最近(?:怎么样|好吗|如何)|好久不见|你是谁|吃了[吗没]|很高兴(?:认识|见到)你|谢谢|多谢|感谢|谢|辛苦|麻烦|[你您]的帮助|帮大忙
    |再见|拜拜|(?:回头|下次|明天|改天)(?:见|再?聊)|先这样|就这样|没事|没问题|没关系|不客气|不用|算了|对不起|抱歉|不好意思
    |收到|明白|知道|了解|懂|可以|不错|厉害|有道理|有意思|原来如此|这样|继续|稍等|等一下|等等|测试|非常|十分
    |笑死|有用|还好
    |[好行对是嗯哦噢喔啊呀哇哈呵嘿嘻啦了的吧呢吗嘛哒滴棒赞太真很那就还我你您]""",
    re.VERBOSE,
)


def is_small_talk(text: str) -> bool:
    """Whether the text is nothing but greetings, thanks, assent, laughter and punctuation."""
    return not any(character.isalnum() for character in _PHRASES.sub("", fold(text)))
