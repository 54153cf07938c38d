"""The cues that the words of one clause give by themselves."""

import re

from memories.language.english import words
from memories.language.english.tokens import Tag, Tokens, wording
from memories.language.reader import Cue


def _phrases(pattern: str) -> re.Pattern[str]:
    """A pattern over `wording`, which matches whole words."""
    return re.compile(rf"(?<!\S)(?:{pattern}) ")


_DOUBT = (
    r"not (?:\w+ )?(?:sure|certain|decided|confirmed|final|definite|settled)|unsure|undecided|idk|tbd|tbc|who knows"
    r"|nothing (?:is )?(?:\w+ )?(?:decided|final|confirmed|certain|definite|booked|set)|up in the air|on the fence"
    r"|we will see|do not (?:hold me to|quote me)|not made up (?:my|our) minds?|no promises|still deciding"
    r"|set in stone|just a thought|just an idea|could be wrong"
)
_BARE_DOUBT = re.compile(
    rf"(?:(?:i|we|it|that|am|is|are|have|has|all|very|still|really|just|a|bit|totally|but) )*"
    rf"(?:{_DOUBT}|do not (?:really )?know|maybe|depends|not set in stone) "
    r"(?:(?:yet|that|it|this|about|on|though|for|sure|really|at|all|now|to|be|honest|is|how|goes) )*"
)
_PATTERNS = {
    Cue.HEDGED: _phrases(
        rf"{_DOUBT}|might(?! as well)|maybe|perhaps|possibly|probably|potentially|tentatively|or something|i guess|i suppose"
        r"|(?:i|we|he|she|it|they) may|may (?:be|have|need|not)|(?:a|some) (?:\w+ )?(?:chance|possibility) (?:that|i|we|of)"
        r"|(?:am|are|is|been) (?:\w+ )?(?:thinking (?:about|of) \w+ing|considering|debating|leaning|tempted)"
        r"|toying with|i think (?:i|we) (?:will|would|should)|could end up|at some point|some ?day"
    ),
    Cue.HYPOTHETICAL: _phrases(
        r"^(?:suppose|supposing|imagine|pretend|assuming|say (?:i|we))|^if (?:\S+ ){1,40}?(?:would|could|will|should|might|what|how|which|can)"
        r"|what if|let us (?:say|pretend|imagine|assume)"
        r"|hypothetically|in theory|i wish|if (?:i|we) (?:were|was|had|could|won|ever)|would have \w+(?:ed|en)"
    ),
    Cue.CHANGE: _phrases(
        r"(?<!right )(?<!for )now|no longer|any ?more|again|instead|actually|these days|nowadays|as of|from now on"
        r"|going forward|(?<!am )(?<!is )(?<!are )(?<!get )used to|moved|relocated|switched|changed|upgraded|downgraded"
        r"|cancell?ed|quit|stopped|g[ai]ven? up|replaced|rescheduled|postponed|migrated|promoted|raised|lowered"
        r"|increased|reduced|bumped|called off|is off|correction"
    ),
    Cue.CAUSAL: _phrases(
        r"because|due to|thanks to|owing to|as a result|(?:that|which) is why|therefore|so that|caused|led to"
        r"|(?:since|as|so) (?:i|we|he|she|they|it) (?:am|are|is|have|has|do|does|can|could|had|will)|depends? on|rel(?:y|ies) on"
    ),
    Cue.EMPHATIC: _phrases(
        r"really|absolutely|definitely|extremely|severely|seriously|deathly|important|crucial|critical|must|always"
        r"|never|remember|do not forget|keep in mind|(?:like|as) i said|at all|!!+"
    ),
    Cue.VAGUE: _phrases(
        r"(?:that|this|those|the other|that other) (?:thing|things|stuff)|^(?:the thing|something|stuff|things)"
        r"|you know what|whatsit|thingy"
    ),
}
_SET_PHRASES = _phrases(
    r"can not (?:wait|believe|help|get enough|thank)|could not (?:be (?:happier|more|better|prouder)|agree more|resist|help)"
    r"|not (?:only|just|bad|to mention)|no (?:doubt|wonder|worries|problem|matter)|nothing (?:but|beats|like)|never mind"
    r"|why not|or not|without (?:a )?doubt|last but not least"
)


def cues_in(tokens: Tokens) -> set[Cue]:
    said = wording(tokens)
    cues = {cue for cue, pattern in _PATTERNS.items() if pattern.search(said)}
    if any(token.word == "so" and token.tag is Tag.CONJUNCTION for token in tokens[2:-2]):
        cues.add(Cue.CAUSAL)
    return cues


def only_doubts(tokens: Tokens) -> bool:
    """Whether the clause says no more than that its neighbour is uncertain."""
    return len(tokens) < 14 and _BARE_DOUBT.fullmatch(wording(tokens)) is not None


def denies(tokens: Tokens) -> bool:
    spoken = [
        token
        for index, token in enumerate(tokens)
        # "No, I do" answers and "No. 5" counts.
        if not (token.word == "no" and index + 1 < len(tokens) and tokens[index + 1].word in (",", ".", "i", "we"))
    ]
    return not words.NEGATIONS.isdisjoint(_SET_PHRASES.sub("", wording(spoken)).split())
