"""Secrets that only the question before them gives away: "What is your password?" "hunter2"."""

import re

from memories.language.folding import fold
from memories.language.secrets import MASK, is_description
from memories.language.small_talk import is_small_talk

LONGEST_REPLY = 300
QUESTION_END = 400  # an assistant asks last

_NAME = (
    r"(?:\b(?:pass(?:word|phrase|code)|pin|cv[vc]2?|otp|(?:api|access|secret|private) (?:key|token)|token"
    r"|(?:security|verification|confirmation|2fa|one-time|\w+-digit|door|gate|alarm|access|unlock|recovery|backup) code"
    r"|code (?:that )?(?:we|i) (?:just )?(?:sent|texted|emailed))\b"
    r"(?! (?:manager|reset|policy|hint|length|error|field|page|expire|limit|count))"
    r"|(?:密码|密碼|口令|验证码|校验码|安全码|密钥|秘钥|令牌)(?!管理|错误|规则|长度|提示))"
)
_ASKS = re.compile(
    r"\b(?:what(?:'s| is| was| are)?|which|enter|type|provide|give|tell|send|share|confirm|paste|repeat|read|choose"
    rf"|need|have(?= your| the)|and(?= your| the))\b(?:(?!\b(?:to reset|when|for|about"
    rf"|with)\b)[^.?!\n]){{0,50}}?{_NAME}"
    rf"|(?:输入|提供|告诉|告知|发|报|说|设置|确认|给)[^。?!\n，]{{0,15}}?{_NAME}"
    rf"|{_NAME}[^。?!\n，]{{0,6}}?(?:多少|什么|啥|几|呢|发|告诉)|(?:^|[.!。，] ?)(?:your |new |[你您]的)?{_NAME}"
    rf"(?:,? please)? ?[?:]"
)
_LEAD_IN = (
    r"(?:(?:ok|okay|sure|yes|yeah|oh|um|here|try|use|it's|its|it is|that's|that is|it was|i think|should be"
    r"|make it)\b[ ,:.]*"
    r"|(?:好的?|嗯|哦|应该|就?是|用)[，:。 ]*)*"
)
_WORDS = re.compile(
    rf"\s*{_LEAD_IN}[\"'“]?(?P<value>[a-z]{{3,30}}(?:[ -][a-z]{{3,12}}){{0,7}}"
    rf"|[零〇一二三四五六七八九幺]{{4,20}})[\"'”]?[.。!]?\s*"
)
_TOKEN = re.compile(r"\d{1,6}(?:[ -]\d{1,6}){1,7}(?![!-~]*[a-z])|[!#-&(-~]{3,}(?<![.,;:?)])")
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+\.[a-z.]+|https?:.*")
_REFUSAL = re.compile(
    r"\b(?:forg[eo]t\w*|idea|know|remember|why|cancel|skip|stop|help|wait|never|rather|dunno|unsure)\b"
)


def possible_secrets(reply: str) -> list[str]:
    """What in a short message would be a secret, if one had just been asked for."""
    if len(reply) > LONGEST_REPLY or MASK in reply:
        return []
    folded = fold(reply)
    tokens = [
        reply[slice(*token.span())]
        for token in _TOKEN.finditer(folded)
        if re.search(r"\d|[!@#$%^&*_+].", token[0]) and not _ADDRESS.fullmatch(token[0])
    ]
    if tokens or not (words := _WORDS.fullmatch(folded)):
        return tokens
    value = words["value"]
    if is_small_talk(value) or _REFUSAL.search(value) or any(map(is_description, value.split())):
        return []
    return [reply[slice(*words.span("value"))]]


def asks_for_secret(text: str) -> bool:
    return bool(_ASKS.search(fold(text[-QUESTION_END:])))
