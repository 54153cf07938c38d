"""Give each token its word class, from left to right. Above all, find the finite verbs: each one makes a clause."""

from memories.language.english import words
from memories.language.english.lexicon import Form, Verb, can_be_noun, find_verb, is_common_word, usual_tag
from memories.language.english.tokens import Tag, Token, Tokens, tokenize

_CLOSED = {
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
_AUXILIARY_FORMS = {
    **dict.fromkeys(("am", "are", "be", "have", "do", *words.MODALS), Form.BASE),
    **dict.fromkeys(("is", "has", "does"), Form.THIRD),
    **dict.fromkeys(("was", "were", "had", "did"), Form.PAST),
    "been": Form.PARTICIPLE,
    "being": Form.ING,
}
_ALWAYS_FINITE = words.AUXILIARIES - {"be", "been", "being", "have", "do"}
_OPENERS = frozenset({Tag.MARK, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.WH})
_BEFORE_NOUN = frozenset({Tag.DETERMINER, Tag.POSSESSIVE, Tag.GENITIVE, Tag.ADJECTIVE})
_NOMINAL = frozenset({Tag.NOUN, Tag.NAME, Tag.NUMBER})
_OBJECT_STARTS = words.DETERMINERS | words.POSSESSIVES | words.word_set("me us him them it")
_NOT_OBJECTS = words.SUBJECT_ONLY | words.word_set("you it this that these those there one everyone everybody nobody")
_EDGE = Token("", "", 0, 0, tag=Tag.MARK)


def parse(text: str) -> Tokens:
    return tag(tokenize(text))


def tag(tokens: Tokens) -> Tokens:
    _Tagger(tokens).run()
    return tokens


def is_plural(token: Token) -> bool:
    if token.tag is Tag.NAME or token.word.endswith(("ss", "us", "is")):
        return False
    usual = usual_tag(token.word)
    return usual == "NNS" or (token.word.endswith("s") and usual != "NN")


def _without_verb(token: Token) -> Tag:
    """The class of an open-class word that is not a verb here."""
    usual = usual_tag(token.word)
    if usual.startswith("RB") or (not usual and token.word.endswith("ly") and token.text.islower()):
        return Tag.ADVERB
    return Tag.ADJECTIVE if usual.startswith("JJ") or usual == "VBN" else Tag.NOUN


class _Tagger:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.index = 0
        self.before = _EDGE  # the last token that is not an adverb
        self.verb = _EDGE  # the last finite verb
        self.last_verb = _EDGE
        self.has_verb = False  # since the last place where a clause could begin
        self.inverted = False  # "do you ...": the auxiliary came first, and its verb is still to come
        self.shouted = not any(token.text.islower() for token in tokens if token.text not in ("'s", "am", "not"))

    def at(self, offset: int) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else _EDGE

    def ahead(self) -> Token:
        """The next token that is not an adverb."""
        for offset in (1, 2, 3):
            token = self.at(offset)
            if token.word != "not" and token.word not in words.ADVERBS and not token.word.endswith("ly"):
                break
        return token

    def run(self) -> None:
        for self.index, token in enumerate(self.tokens):
            if token.tag is Tag.NOUN:
                self.classify(token)
            if token.tag is Tag.VERB:
                self.note_verb(token)
            elif token.tag in _OPENERS or token.word in words.SUBJECT_ONLY or self.opens_subject(token):
                self.has_verb = self.inverted and token.tag not in _OPENERS
                self.inverted = self.has_verb
            if token.tag is not Tag.ADVERB:
                self.before = token

    def opens_subject(self, token: Token) -> bool:
        """Whether a second clause may begin here with no mark: "i live here my son ...", "I think the ..."."""
        if token.word in ("my", "our", "the", "his", "her") and not self.inverted:
            return self.before.tag in _NOMINAL or self.before.lemma in words.REPORTING
        return False

    def note_verb(self, token: Token) -> None:
        self.last_verb = token
        self.inverted = False
        if token.finite:
            asks = token.word in words.MODALS or token.word in words.DO or token.word in words.HAVE
            follows = self.at(2) if self.at(1).word == "not" else self.at(1)
            opens = follows.word in _NOT_OBJECTS or (follows.word in _OBJECT_STARTS and token.word not in words.HAVE)
            self.inverted = asks and opens and (self.before.tag in _OPENERS or follows.word in words.SUBJECT_ONLY)
            self.verb, self.has_verb = token, True

    def classify(self, token: Token) -> None:
        if token.word in ("'s", "'d"):
            self.expand(token)
        if self.is_name(token):
            token.tag = Tag.NAME
        elif closed := _CLOSED.get(token.word):
            token.tag = closed
            self.refine(token)
        elif not token.word[0].isalpha():
            token.tag = Tag.NUMBER
        else:
            self.classify_open(token)

    def expand(self, token: Token) -> None:
        after = self.ahead()
        verb = find_verb(after.word)
        perfect = after.word in ("been", "got", "had", "gone") or (
            verb is not None
            and Form.PARTICIPLE in verb.forms
            and Form.BASE not in verb.forms
            and (token.word == "'d" or self.at(2).word in _OBJECT_STARTS)
        )
        if token.word == "'d":
            word = "had" if perfect or after.word == "better" else "would"
        elif self.before.word == "let":
            word = "us"
        elif self.before.tag in _NOMINAL and self.at(-1).tag is not Tag.ADVERB and not self.is_contracted_verb():
            return
        else:
            word = "has" if perfect else "is"
        token.text = token.word = word
        token.spaced = True

    def is_contracted_verb(self) -> bool:
        """Whether the 's after a noun is "is" or "has"."""
        after = self.at(1)
        if self.has_verb or self.at(-2).tag is Tag.PREPOSITION:
            return False
        if after.word in ("been", "got", "not") or after.word in _OBJECT_STARTS or after.word in words.PREPOSITIONS:
            return True
        rest = self.tokens[self.index + 1 : self.index + 8]
        stop = next((i for i, token in enumerate(rest) if token.tag is Tag.MARK or token.word == "and"), len(rest))
        if any(token.word in words.AUXILIARIES or find_verb(token.word) for token in rest[1:stop]):
            return usual_tag(after.word) == "VBG" and self.at(2).word in words.PREPOSITIONS | _OBJECT_STARTS | {"to"}
        return stop > 0 and (not can_be_noun(after.word) or usual_tag(after.word) in ("JJ", "CD", "VBG"))

    def is_name(self, token: Token) -> bool:
        text, before = token.text, self.at(-1)
        if not text[0].isupper() or self.shouted:
            return False
        if text == "I":
            after = self.ahead().word
            return before.tag is Tag.NAME and after not in words.AUXILIARIES | {"'d"} and not find_verb(after)
        if token.word in _CLOSED:
            titled = token.word in ("my", "our", "me") and self.at(1).text.istitle() and before.tag is not Tag.MARK
            modal = token.word in ("may", "will") and self.at(1).word not in _NOT_OBJECTS | {"be", "not", "do"}
            return text in ("US", "IT", "AM") or (modal and text.istitle()) or (titled and before.tag is Tag.NAME)
        if before.tag is not Tag.MARK:
            return before.word not in words.SUBJECT_ONLY or not find_verb(token.word)
        if is_common_word(token.word):
            follows = self.at(1).word
            return (
                usual_tag(text) == "NNP"
                and (follows in ("is", "has", "was", "'s") and token.word not in words.PEOPLE)
                and not usual_tag(token.word)
            )
        return not find_verb(token.word) and "-" not in text

    def refine(self, token: Token) -> None:
        """Settle the closed-class words that belong to two classes."""
        word, after = token.word, self.at(1)
        if token.tag is Tag.VERB:
            self.classify_auxiliary(token)
        elif word == "like" and self.is_verb_like():
            self.classify_open(token)
        elif word in words.CLAUSE_PREPOSITIONS and (after.word in words.SUBJECT_ONLY or self.clause_follows()):
            token.tag = Tag.SUBORDINATOR
        elif word in words.DEMONSTRATIVES:
            self.classify_demonstrative(token)
        elif word == "her" and (after.tag is Tag.MARK or _CLOSED.get(after.word, Tag.NUMBER) is not Tag.NUMBER):
            token.tag = Tag.PRONOUN
        elif word == "there" and (after.word in words.BE | words.MODALS or after.word == "'s"):
            token.tag = Tag.PRONOUN
        elif self.is_adverbial(token):
            token.tag = Tag.ADVERB
        elif word == "while" and self.before.tag in _BEFORE_NOUN:
            token.tag = Tag.NOUN

    def is_adverbial(self, token: Token) -> bool:
        word, after = token.word, self.at(1)
        if word == "so":
            return after.word in ("much", "many", "far") or (
                after.word not in _CLOSED and usual_tag(after.word).startswith(("JJ", "RB", "VBN"))
            )
        if word in ("all", "both"):
            return self.before.word in ("we", "they")
        return (word, after.word) == ("no", "longer") or (word == "though" and after.tag is Tag.MARK)

    def is_verb_like(self) -> bool:
        before = self.before
        if before.word in words.SUBJECT_ONLY | words.MODALS | words.DO or before.word == "to" or self.inverted:
            return True
        if before.tag is Tag.CONJUNCTION:
            return self.verb.form is Form.BASE and self.at(1).word not in words.SUBJECT_ONLY
        return not self.has_verb and (before.word == "you" or (before.tag is Tag.NOUN and is_plural(before)))

    def clause_follows(self) -> bool:
        if self.at(1).word not in ("my", "our", "the", "it", "you", "his", "her") or self.before is _EDGE:
            return self.at(0).word in ("since", "as") and self.at(1).word in ("my", "our") and self.verb_within(4)
        return self.verb_within(4)

    def verb_within(self, reach: int) -> bool:
        for offset in range(2, reach + 1):
            token = self.at(offset)
            if token.word in _ALWAYS_FINITE or usual_tag(token.word) in ("VBZ", "VBD"):
                return True
            if token.tag is Tag.MARK or token.word in _CLOSED:
                break
        return False

    def classify_demonstrative(self, token: Token) -> None:
        after = self.at(1)
        follows = _CLOSED.get(after.word)
        if token.word == "that" and self.before.tag not in _OPENERS and self.before.tag is not Tag.PREPOSITION:
            reported = self.before.lemma in words.REPORTING or self.before.word in words.REPORTING_ADJECTIVES
            opens = follows in (Tag.PRONOUN, Tag.POSSESSIVE, Tag.DETERMINER) or after.text.istitle()
            relative = self.before.tag in _NOMINAL or self.before.word.endswith("thing")
            if opens or (after.tag is not Tag.MARK and after.word not in words.TIMES and (relative or reported)):
                token.tag = Tag.SUBORDINATOR
                return
        verbal = usual_tag(after.word) in ("VBZ", "VBD") or after.word in ("sounds", "looks", "works", "'d")
        if after.tag is Tag.MARK or verbal or follows not in (None, Tag.NUMBER):
            token.tag = Tag.PRONOUN

    def classify_auxiliary(self, token: Token) -> None:
        word, before = token.word, self.before
        dated = word == "may" and (before.tag is Tag.PREPOSITION or self.at(1).word[:1].isdigit())
        modal_noun = word in words.MODALS and self.at(-1).tag in (Tag.DETERMINER, Tag.POSSESSIVE)
        if dated or modal_noun or (word in ("am", "may") and before.tag is Tag.NUMBER):
            token.tag = Tag.NOUN
            return
        token.form = _AUXILIARY_FORMS[word]
        token.lemma = "be" if word in words.BE else "have" if word in words.HAVE else "do" if word in words.DO else word
        governed = before.tag is Tag.TO or before.word in words.MODALS or before.word in words.DO or self.inverted
        if word == "had" and (before.word in words.HAVE or self.inverted):
            token.form = Form.PARTICIPLE
        elif word in ("have", "do", "be"):
            token.finite = not governed and (word != "be" or before is _EDGE) and not self.continues_infinitive()
        else:
            token.finite = word in _ALWAYS_FINITE

    def continues_infinitive(self) -> bool:
        """Whether a bare verb after "and" belongs with an earlier one: "wants to rest and read"."""
        joined = self.before.word in ("and", "or", ",")
        return joined and self.last_verb.form is Form.BASE and not self.last_verb.finite and self.at(-1) is self.before

    def classify_open(self, token: Token) -> None:
        verb = find_verb(token.word)
        token.tag = _without_verb(token)
        if verb is None and self.before.word in words.SPEAKER and not self.has_verb and token.tag is Tag.NOUN:
            if self.at(-2).word != "and" and token.word.isalpha() and not is_plural(token):
                verb = Verb(token.word, frozenset({Form.BASE}))
        if verb is None or (token.tag is Tag.ADVERB and self.ahead_is_verb()):
            return
        form, finite = self.verb_reading(token, verb.forms)
        if form:
            token.tag, token.form, token.finite = Tag.VERB, form, finite
            token.lemma = token.word if form is Form.BASE else verb.lemma

    def ahead_is_verb(self) -> bool:
        return self.at(1).word in words.AUXILIARIES or find_verb(self.at(1).word) is not None

    def verb_reading(self, token: Token, forms: frozenset[Form]) -> tuple[Form, bool]:
        """The form that the word has as a verb here, if it is one, and whether it is finite."""
        before = self.before
        if before.tag is Tag.VERB or before.tag is Tag.TO or (self.inverted and before.tag not in _BEFORE_NOUN):
            return self.governed_form(token, forms), False
        if before.tag in _BEFORE_NOUN and not (
            before.tag is Tag.ADJECTIVE
            and self.at(-2).tag is Tag.POSSESSIVE
            and usual_tag(token.word) in ("VBZ", "VBD")
        ):
            return Form.NONE, False
        if Form.ING in forms:
            nounlike = usual_tag(token.word) != "VBG" and (before.tag in _NOMINAL or self.at(1).word not in _CLOSED)
            return Form.NONE if nounlike else Form.ING, False
        if before.tag is Tag.PREPOSITION:
            return Form.NONE, False
        if before.tag in _OPENERS:
            return self.opening_form(token, forms)
        if before.tag is Tag.PRONOUN:
            return self.form_after_pronoun(token, forms)
        return self.form_after_noun(token, forms)

    def governed_form(self, token: Token, forms: frozenset[Form]) -> Form:
        before, usual = self.verb if self.inverted else self.before, usual_tag(token.word)
        if self.inverted and self.before.tag is not Tag.PRONOUN and self.before.tag not in _NOMINAL:
            return Form.NONE
        if Form.BASE in forms:
            if before.tag is Tag.TO:
                asked = self.at(-2).word in words.TAKES_INFINITIVE or self.at(-2).lemma in words.TAKES_INFINITIVE - {
                    "go"
                }
                if usual.startswith("V") or asked or self.at(1).word in _OBJECT_STARTS or not can_be_noun(token.word):
                    return Form.BASE
            elif before.word in words.MODALS or (
                before.word in words.DO and (self.at(-1) is not before or usual.startswith("V"))
            ):
                return Form.BASE
        if Form.PARTICIPLE in forms and before.lemma in ("be", "have", "get"):
            return Form.PARTICIPLE
        if Form.ING in forms and (usual in ("VBG", "") or before.lemma == "be"):
            return Form.ING
        return Form.NONE

    def form_after_pronoun(self, token: Token, forms: frozenset[Form]) -> tuple[Form, bool]:
        word = self.before.word
        is_subject = word in words.SUBJECT_ONLY or not self.has_verb
        plural = word in ("i", "we", "you", "they", "these", "those")
        if Form.THIRD in forms and not plural and (is_subject or word in _NOT_OBJECTS):
            return Form.THIRD, True
        if Form.PAST in forms and (is_subject or (word in _NOT_OBJECTS and usual_tag(token.word) == "VBD")):
            # "I read" and "I set": with one spelling for both tenses, the past leaves the word as it was said.
            habit = Form.BASE in forms and plural and token.word in ("read", "bet") and self.sounds_habitual()
            return Form.BASE if habit else Form.PAST, True
        if Form.BASE in forms and (is_subject or usual_tag(token.word).startswith("V")):
            return Form.BASE, is_subject or (word == "you" and self.verb.lemma in words.REPORTING)
        if is_subject and Form.PARTICIPLE in forms:
            return Form.PAST, True
        return Form.NONE, False

    def sounds_habitual(self) -> bool:
        rest = self.tokens[max(self.index - 3, 0) : self.index + 12]
        dated = any(token.word in ("yesterday", "last", "ago", "just", "recently", "that", "once") for token in rest)
        return not dated and (self.at(1).word not in ("a", "an", "the", "it", "this") or self.at(2).word == "lot")

    def form_after_noun(self, token: Token, forms: frozenset[Form]) -> tuple[Form, bool]:
        usual, after, before = usual_tag(token.word), self.at(1), self.before
        verb_follows = after.word in _ALWAYS_FINITE or usual_tag(after.word) in ("VBZ", "VBD") or after.word == "have"
        if Form.PAST in forms and Form.BASE not in forms:
            reduced = Form.PARTICIPLE in forms and (self.has_verb or token.word == "named" or self.is_reduced())
            return (Form.PARTICIPLE, False) if reduced else (Form.PAST, True)
        ends = after.tag is Tag.MARK or after.word in ("of", "and", "or")
        if verb_follows or (can_be_noun(token.word) and (self.has_verb or ends) and usual != "VBZ"):
            return Form.NONE, False
        if Form.THIRD in forms:
            counted = before.tag is Tag.NUMBER and usual != "VBZ"
            return (Form.NONE, False) if counted or self.subject_goes_on(usual) else (Form.THIRD, True)
        if Form.BASE in forms and not self.has_verb:
            if is_plural(before) or self.at(-2).word == "and" or self.at(-3).word == "and":
                return Form.BASE, True
            if Form.PAST in forms and usual.startswith("V"):
                return Form.PAST, True
        return (Form.PARTICIPLE if usual == "VBN" else Form.NONE), False

    def is_reduced(self) -> bool:
        """Whether a participle only describes its noun: "the flat rented by ...", "a dog called Rex is ..."."""
        return (
            self.at(1).word == "by"
            or self.at(2).word in _ALWAYS_FINITE
            or self.at(0).word == "called"
            and self.at(1).text.istitle()
        )

    def subject_goes_on(self, usual: str) -> bool:
        """Whether a word in -s is the subject's plural noun, as the real verb is still to come."""
        if usual == "VBZ":
            return False
        if usual_tag(self.at(1).word) in ("VB", "VBP") and self.at(1).word not in _CLOSED:
            return True
        for offset in range(1, 7):
            token = self.at(offset)
            if token.word in _ALWAYS_FINITE or token.word == "have":
                return True
            if token.tag is Tag.MARK or _CLOSED.get(token.word) in _OPENERS or token.word in _NOT_OBJECTS:
                break
        return False

    def opening_form(self, token: Token, forms: frozenset[Form]) -> tuple[Form, bool]:
        """A verb with no subject before it: an order, a note with "I" left out, or the second of two verbs."""
        usual, after, before = usual_tag(token.word), self.at(1), self.before
        joined = before.word in ("and", "or", ",", "but") and self.verb is not _EDGE
        takes_object = after.word in _OBJECT_STARTS or after.word in words.PARTICLES
        if after.word in _ALWAYS_FINITE or after.word in ("of", ":", "'s"):
            return Form.NONE, False
        if Form.PAST in forms and (
            Form.BASE not in forms or (joined and self.verb.form is Form.PAST) or token.word == "got" or usual == "VBD"
        ):
            return self.opening_past(forms, joined=joined, takes_object=takes_object)
        relative = before.tag is Tag.WH or before.word == "that"
        alone = after.tag is Tag.MARK
        likely = usual.startswith("V") or takes_object or not can_be_noun(token.word) and not usual.startswith("JJ")
        likely = likely or (self.at(-1).tag is Tag.ADVERB and not alone)
        if Form.THIRD in forms:
            agrees = joined and self.verb.form is Form.THIRD and self.reads_as_verb(token)
            return (
                (Form.THIRD, True) if likely or agrees or (relative and before.word != "what") else (Form.NONE, False)
            )
        if Form.BASE not in forms:
            return Form.PARTICIPLE, False
        if joined:
            if not (likely or self.reads_as_verb(token)):
                return Form.NONE, False
            return Form.BASE, not self.continues_infinitive()
        ordered = (
            (token.word in words.HABIT_VERBS or token.word in words.ORDERS) and not alone and not self.verb_within(3)
        )
        return (Form.BASE, True) if likely or ordered or before.word in ("who", "that") else (Form.NONE, False)

    def opening_past(self, forms: frozenset[Form], *, joined: bool, takes_object: bool) -> tuple[Form, bool]:
        if Form.PARTICIPLE in forms and joined:
            if self.last_verb.form is Form.PARTICIPLE and not (takes_object and self.verb.lemma == "be"):
                return Form.PARTICIPLE, False
            described = self.at(-2).tag is Tag.ADJECTIVE or (
                self.verb.form is not Form.PAST and self.at(1).word not in _CLOSED and self.at(-1) is self.before
            )
            if described and not takes_object:
                return Form.NONE, False
        return Form.PAST, True

    def reads_as_verb(self, token: Token) -> bool:
        """Whether a noun-or-verb after "and" has what a verb would have after it."""
        after, verb = self.at(1), find_verb(token.word)
        if after.tag is Tag.MARK or after.word in words.CONJUNCTIONS or verb is None:
            return False
        return verb.lemma in words.HABIT_VERBS or verb.lemma in words.ACTIVITY_VERBS or after.word[0].isdigit()
