"""Where the tagger stands in a sentence, and what it has learned on the way there."""

from memories.language.english import words
from memories.language.english.lexicon import Form, usual_tag
from memories.language.english.tokens import Tag, Token, Tokens

CLOSED = {
    word: tag
    for tag, members in (
        (Tag.ADVERB, words.ADVERBS | {"not", "please"}),
        (Tag.NUMBER, words.NUMBER_WORDS),
        (Tag.PREPOSITION, words.PREPOSITIONS),
        (Tag.PRONOUN, words.PRONOUNS),
        (Tag.DETERMINER, words.DETERMINERS),
        (Tag.POSSESSIVE, words.POSSESSIVES),
        (Tag.CONJUNCTION, words.CONJUNCTIONS),
        (Tag.SUBORDINATOR, words.SUBORDINATORS),
        (Tag.WH, words.QUESTION_WORDS),
        (Tag.TO, {"to"}),
        (Tag.VERB, words.AUXILIARIES),
        (Tag.GENITIVE, {"'s"}),
    )
    for word in members
}
OPENERS = frozenset({Tag.MARK, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.WH})
BEFORE_NOUN = frozenset({Tag.DETERMINER, Tag.POSSESSIVE, Tag.GENITIVE, Tag.ADJECTIVE})
NOMINAL = frozenset({Tag.NOUN, Tag.NAME, Tag.NUMBER})
EDGE = Token("", "", 0, 0, tag=Tag.MARK)


def is_plural(token: Token) -> bool:
    if token.tag is Tag.NAME or token.word.endswith(("ss", "us", "is")):
        return False
    usual = usual_tag(token.word)
    return usual == "NNS" or (token.word.endswith("s") and usual != "NN")


class Cursor:
    """Tokens behind the cursor are tagged. Those ahead are known only by their spelling."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.index = 0
        self.before = EDGE  # the last token that is not an adverb
        self.verb = EDGE  # the last finite verb
        self.last_verb = EDGE
        self.has_verb = False  # since the last place where a clause could begin
        self.inverted = False  # "do you ...": the auxiliary came first, and its verb is still to come

    def at(self, offset: int) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else EDGE

    def ahead(self) -> Token:
        """The next token that is not an adverb."""
        for offset in (1, 2, 3):
            token = self.at(offset)
            if token.word != "not" and token.word not in words.ADVERBS and not token.word.endswith("ly"):
                break
        return token

    def verb_within(self, reach: int) -> bool:
        """Whether a noun phrase and its verb follow."""
        for offset in range(2, reach + 1):
            token = self.at(offset)
            if token.word in words.ALWAYS_FINITE or usual_tag(token.word) in ("VBZ", "VBD"):
                return True
            if token.tag is Tag.MARK or token.word in CLOSED:
                break
        return False

    def continues_infinitive(self) -> bool:
        """Whether a bare verb after "and" belongs with an earlier one: "wants to rest and read"."""
        listed = self.before.word == "," and self.at(0).word not in words.HABIT_VERBS
        joined = (listed or self.before.word in ("and", "or")) and self.at(-1) is self.before
        return joined and self.last_verb.form is Form.BASE and not self.last_verb.finite
