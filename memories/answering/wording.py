"""What an answer says in its own words, in both languages."""

from collections.abc import Iterable

from memories.language import Language, language_of
from memories.language.listener import to_listener

_PHRASES = {
    "unknown": {"en": "I don't have that information.", "zh": "我没有相关信息。"},
    "yes": {"en": "Yes.", "zh": "是的。"},
    "no": {"en": "No.", "zh": "不。"},
    "foreign": {"en": "From what you told me: {}", "zh": "根据你说过的：{}"},
    "disputed": {
        "en": "You have also said otherwise, and I am not sure which holds.",
        "zh": "你有过不同的说法，我不确定以哪个为准。",
    },
    "earlier": {"en": "From this conversation: {}", "zh": "根据刚才的对话：{}"},
    "rechecked": {"en": "I checked.", "zh": "我核对过了。"},
    "quoted": {"en": "On {} you said: “{}”", "zh": "你在{}说过：“{}”"},
    "stored": {
        "en": "This was stored on {}, with no message behind it: “{}”",
        "zh": "这条记录保存于{}，没有对应的原话：“{}”",
    },
    "noted": {"en": "So I noted: {}", "zh": "所以我记的是：{}"},
}


def say(phrase: str, language: Language, *values: object) -> str:
    return _PHRASES[phrase][language].format(*values)


def join(sentences: Iterable[str], language: Language) -> str:
    """Chinese leaves no space after its own stops."""
    return "".join(
        sentence if language == "zh" and not sentence[-1].isascii() else f"{sentence} " for sentence in sentences
    ).strip()


def speak(statements: Iterable[str], language: Language) -> str:
    """The statements as said to the user. Nothing is translated, so no number or name can change on the way."""
    spoken = [_closed(to_listener(statement)) for statement in statements]
    text = join(spoken, language)
    return text if any(language_of(sentence) == language for sentence in spoken) else say("foreign", language, text)


def _closed(sentence: str) -> str:
    return sentence if sentence[-1] in ".!?。！？”" else sentence + ("。" if language_of(sentence) == "zh" else ".")
