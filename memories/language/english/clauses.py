"""Cut a tagged sentence where one fact ends and the next begins."""

from dataclasses import dataclass, field
from enum import Enum, auto

from memories.language.english import words
from memories.language.english.fillers import opening_end
from memories.language.english.lexicon import Form
from memories.language.english.phrases import (
    NOMINAL,
    PHRASE_STARTS,
    Core,
    core_at,
    is_time_phrase,
    main_core,
    main_verb,
    phrase_end,
    skip_adverbs,
    tag_at,
    word_at,
)
from memories.language.english.tokens import Tag, Token, Tokens

_PAUSES = words.word_set(", : - -- – — ( ) |")
_CAUSES = words.word_set("because since as")
_CONDITIONS = words.word_set("if unless when whenever")
# Past this many characters a piece is cut even where that parts a cause or a comment from its fact.
_ROOMY = 165
_MOST_TOKENS = 60


class Kind(Enum):
    STATEMENT = auto()
    QUESTION = auto()
    BARE_VERB = auto()  # an order, or a statement that leaves its subject out
    FRAGMENT = auto()


@dataclass(slots=True)
class Piece:
    """One clause. `lent` is the subject, with any auxiliaries, that it shares with the clause before."""

    tokens: Tokens
    lent: Tokens = field(default_factory=list)


def is_question(tokens: Tokens, start: int) -> bool:
    """Whether the word order at `start` is that of a question."""
    if start >= len(tokens):
        return False
    first, second = tokens[start], start + 1 + (word_at(tokens, start + 1) == "not")
    if first.tag is Tag.WH:
        return _is_wh_question(tokens, start)
    if first.word in words.AUXILIARIES and first.finite:
        follows = word_at(tokens, second)
        if first.word in ("do", "have", "had", "did", "was", "am"):
            return (
                follows in words.SUBJECT_ONLY or follows in ("you", "there") or (first.word, follows) == ("was", "it")
            )
        return tag_at(tokens, second) in PHRASE_STARTS and first.word != "be"
    return first.word == "any" and core_at(tokens, start) is None


def _is_wh_question(tokens: Tokens, start: int) -> bool:
    if word_at(tokens, start + 1) in ("about", "if", "to", "come"):
        return True
    for index in range(start + 1, min(len(tokens), start + 8)):
        if tokens[index].finite:
            return tokens[start].word not in ("when", "where") or index == start + 1
        if tokens[index].word in words.SUBJECT_ONLY or tokens[index].word == "you":
            return False
    return tokens[start].word != "when"


def kind_at(tokens: Tokens, start: int) -> Kind:
    if is_question(tokens, start):
        return Kind.QUESTION
    verb = skip_adverbs(tokens, start)
    if verb < len(tokens) and (tokens[verb].finite or tokens[verb].word == "been"):
        return Kind.BARE_VERB
    return Kind.STATEMENT if core_at(tokens, verb) else Kind.FRAGMENT


def cut_clauses(sentence: Tokens) -> list[Piece]:
    return _Cutter(sentence).run()


class _Cutter:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.pieces: list[Piece] = []
        self.start = 0
        self.first = opening_end(tokens, 0)  # the current piece's first word that is no filler
        self.lent: Tokens = []
        # Someone who ends a sentence with a mark and starts it with a capital also marks where its clauses meet.
        self.careful = bool(tokens) and tokens[0].text[0].isupper() and tokens[-1].tag is Tag.MARK

    def run(self) -> list[Piece]:
        tokens = self.tokens
        index = self.first + 1
        while index < len(tokens) - 1:
            lent = self.cut_at(index)
            if lent is not None:
                self.pieces.append(Piece(tokens[self.start : index], self.lent))
                skipped = tokens[index].word in _CAUSES or tokens[index].word in (
                    "although",
                    "whereas",
                    "while",
                    "though",
                )
                self.start, self.lent = index + skipped, lent
                index = self.first = opening_end(tokens, self.start)
            index += 1
        self.pieces.append(Piece(tokens[self.start :], self.lent))
        return self.pieces

    def cut_at(self, index: int) -> Tokens | None:
        """What a clause that begins at `index` borrows from the current one, or None if none begins."""
        token = self.tokens[index]
        length = token.start - self.tokens[self.first].start
        if index - self.first >= _MOST_TOKENS:
            return []
        if token.word in _PAUSES or token.tag is Tag.CONJUNCTION or token.word == "then":
            return self.cut_at_joint(index)
        if token.tag is Tag.SUBORDINATOR:
            return [] if self.parts_from_subordinate(index) else None
        if length > _ROOMY and token.tag in (Tag.PREPOSITION, Tag.WH) and self.is_long(index) and token.word != "of":
            return []
        return [] if self.runs_on(index) else None

    def left(self, index: int) -> Tokens:
        return self.lent + self.tokens[self.first : index]

    def is_long(self, index: int) -> bool:
        """Whether the piece would outgrow a memory if it went on to the end of the sentence."""
        return self.tokens[-1].end - self.tokens[self.first].start > _ROOMY and index - self.first > 4

    def left_is_request(self, index: int) -> bool:
        kind = kind_at(self.tokens, self.first)
        if kind is Kind.BARE_VERB and not self.lent:
            verb = self.tokens[skip_adverbs(self.tokens, self.first)]
            return verb.form is Form.BASE and verb.word not in words.MODALS
        return kind is Kind.QUESTION or any(token.lemma == "wonder" for token in self.left(index))

    def is_whole(self, left: Tokens) -> bool:
        """Whether the words hold a main clause, and do not only lead up to one."""
        return kind_at(left, 0) is not Kind.FRAGMENT or main_core(left) is not None

    def sets_scene(self, left: Tokens) -> bool:
        first = left[0]
        if first.tag in (Tag.PREPOSITION, Tag.SUBORDINATOR, Tag.WH, Tag.TO) or first.word in ("given", "now"):
            return True
        return (
            is_time_phrase(left[: phrase_end(left, 0)])
            or all(t.tag in (Tag.ADVERB, Tag.MARK) for t in left)
            or left[-1].word == "ago"
        )

    def parts_from_subordinate(self, index: int) -> bool:
        word = self.tokens[index].word
        if word not in _CAUSES and word not in ("although", "though", "whereas"):
            return False
        if not core_at(self.tokens, opening_end(self.tokens, index + 1)) or not self.is_whole(self.left(index)):
            return False
        if word == "as" and word_at(self.tokens, index - 2) == "as":
            return False
        return word not in _CAUSES or self.left_is_request(index) or self.is_long(index)

    def cut_at_joint(self, index: int) -> Tokens | None:
        tokens, left = self.tokens, self.left(index)
        after = opening_end(tokens, index + (tokens[index].tag is not Tag.MARK or tokens[index].word == "("))
        if after >= len(tokens) or tokens[index].word == "or":
            return None
        joint = {token.word for token in tokens[index:after]}
        kind = kind_at(tokens, after)
        if not self.is_whole(left):
            return [] if self.parts_from_fragment(left, after, kind, joint) else None
        if tokens[after].word in ("which", "who", "where") and word_at(tokens, len(tokens) - 1) != "?":
            return [] if tokens[after].word == "which" and "," in joint and self.is_long(index) else None
        if kind is Kind.QUESTION and not self.shares_auxiliary(after):
            return []
        if kind is Kind.STATEMENT or self.opens_with_scene(after, joint):
            return [] if self.parts_from_statement(index, after, joint) else None
        if tag_at(tokens, skip_adverbs(tokens, after)) is Tag.VERB:
            return self.cut_before_verb(index, after, joint)
        return [] if self.parts_from_remark(after, joint) else None

    def shares_auxiliary(self, after: int) -> bool:
        """As in "Ana lives in Cork and is a nurse", where "is a" asks nothing."""
        follows = word_at(self.tokens, after + 1)
        is_auxiliary = self.tokens[after].word in words.AUXILIARIES
        return (
            is_auxiliary
            and tag_at(self.tokens, after + 1) is not Tag.PRONOUN
            and follows not in words.DEMONSTRATIVES
            and self.tokens[-1].word != "?"
        )

    def opens_with_scene(self, after: int, joint: set[str]) -> bool:
        """As in "..., but on Fridays I ..."."""
        rest = self.tokens[after : after + 24]
        if not (joint - {","}) or not self.sets_scene(rest[:4]):
            return False
        core = main_core(rest)
        if core is None or any(token.tag is Tag.CONJUNCTION for token in rest[: core.start]):
            return rest[0].word in _CONDITIONS and "but" in joint
        return True

    def parts_from_fragment(self, left: Tokens, after: int, kind: Kind, joint: set[str]) -> bool:
        first = left[0]
        asks = kind is Kind.QUESTION or (kind is Kind.BARE_VERB and self.tokens[after].form is Form.BASE)
        if (
            first.word in _CAUSES
            or first.word in ("given", "being")
            or (first.word, word_at(left, 1)) == ("now", "that")
        ):
            return asks or (first.tag is Tag.PREPOSITION and first.word == "as" and kind is Kind.STATEMENT)
        if self.sets_scene(left):
            return kind is Kind.QUESTION and first.word not in _CONDITIONS
        core = core_at(self.tokens, self.first)
        if core and core.verb >= after:
            return False
        if ":" in joint:
            return kind in (Kind.STATEMENT, Kind.QUESTION) or (kind is Kind.BARE_VERB and self.has_object(after))
        return kind is not Kind.FRAGMENT or self.parts_from_remark(after, joint)

    def has_object(self, verb: int) -> bool:
        return tag_at(self.tokens, skip_adverbs(self.tokens, verb) + 1) in PHRASE_STARTS - {Tag.NUMBER}

    def parts_from_statement(self, index: int, after: int, joint: set[str]) -> bool:
        tokens = self.tokens
        if joint == {"and"} and self.joins_subjects(index, after):
            return False
        if joint <= {",", "and"} and self.awaits_main_clause(index):
            return False
        if "so" in joint and len(joint - {",", "and"}) == 1 and not self.is_long(index):
            wish = any(
                token.lemma in ("need", "want", "wonder", "look", "would", "think")
                for token in tokens[after : after + 5]
            )
            return wish or (self.left_is_request(index) and tokens[index].word == ",")
        return True

    def joins_subjects(self, index: int, after: int) -> bool:
        """As in "I think Ana and I are ready", where "and" stands inside a subject."""
        tokens = self.tokens
        start = index - 1
        while (
            start > self.first
            and tokens[start - 1].tag in PHRASE_STARTS
            and tokens[start].tag not in (Tag.POSSESSIVE, Tag.DETERMINER)
        ):
            start -= 1
        before = tokens[start - 1] if start > self.first else None
        if before is None or tokens[index - 1].tag not in NOMINAL | {Tag.PRONOUN}:
            return False
        if tokens[start].word in ("my", "me") and tokens[after].word == "i" and before.tag in NOMINAL | {Tag.ADVERB}:
            return True
        return before.tag in (Tag.SUBORDINATOR, Tag.WH) or before.lemma in ("think", "hope", "guess", "believe")

    def awaits_main_clause(self, index: int) -> bool:
        """Whether a condition is open, as in "I find that if it rains, I ..." and "... if A and B"."""
        for position in range(index - 1, self.first, -1):
            token = self.tokens[position]
            if token.word == ",":
                return False
            if token.word in _CONDITIONS:
                before = self.tokens[position - 1]
                opens = before.tag in (Tag.SUBORDINATOR, Tag.CONJUNCTION) or before.lemma in words.REPORTING - {
                    "wonder"
                }
                return opens or (
                    token.word == "if" and self.tokens[index].word == "and" and not self.left_is_request(index)
                )
        return False

    def parts_from_remark(self, after: int, joint: set[str]) -> bool:
        """Whether words with no verb are a remark of their own: "not sure yet", "allergic to nuts", "no kids"."""
        rest = self.tokens[after : after + 8]
        first = rest[skip_adverbs(rest, 0) % len(rest)]
        if first.word in ("idk", "nothing", "whatever") or (rest[0].word, word_at(rest, 1)) == ("not", "sure"):
            return "," in joint or "but" in joint
        if first.word == "all" and len(rest) <= 3 and "," in joint:
            return True
        described = first.tag is Tag.ADJECTIVE and word_at(rest, skip_adverbs(rest, 0) + 1) in ("to", "of", "in")
        return (
            described
            and first is rest[0]
            and joint == {","}
            and self.tokens[after - 2].tag is not Tag.ADJECTIVE
            or bool(joint & {"so", "anyway", "btw"} and "," in joint and rest[0].word in ("no", "any"))
        )

    def cut_before_verb(self, index: int, after: int, joint: set[str]) -> Tokens | None:
        tokens, left = self.tokens, self.left(index)
        position = skip_adverbs(tokens, after)
        verb, core = tokens[position], main_core(left)
        if tokens[index - 1].tag is Tag.VERB and joint <= {"and", ","} and (len(left) > 2 or "and" in joint):
            return None  # the two verbs share what follows: "I read and write Thai"
        if self.left_is_request(index):
            bare = kind_at(tokens, self.first) is Kind.BARE_VERB and any(t.lemma in words.HABIT_VERBS for t in left[:3])
            return [] if verb.finite and (bare or "and" not in joint or verb.form is not Form.BASE) else None
        if core is None:
            return [] if verb.finite or verb.word == "been" or (verb.form is Form.ING and joint == {","}) else None
        if "please" in joint or (
            verb.form is Form.BASE and verb.word not in words.AUXILIARIES and joint & {"so", ":", "-"}
        ):
            return []
        if self.belongs_to_inner_clause(left, core, verb):
            return None
        return self.shared_words(left, core, position, joint)

    def belongs_to_inner_clause(self, left: Tokens, core: Core, verb: Token) -> bool:
        return any(token.finite for token in left[core.verb + 1 :]) and verb.word != "am"

    def shared_words(self, left: Tokens, core: Core, position: int, joint: set[str]) -> Tokens | None:
        verb, first = self.tokens[position], left[core.verb]
        subject = left[core.start : core.end]
        if verb.finite:
            if verb.form is Form.BASE and verb.word not in words.MODALS:
                plural = first.form is Form.BASE or (first.form is Form.PAST and subject[-1].word in words.SPEAKER)
                ordered = (
                    "and" not in joint
                    and "but" not in joint
                    and verb.word in words.ORDERS | words.REQUESTS
                    and verb.word != first.word
                )
                if not plural or ordered or word_at(self.tokens, position + 1) == "me":
                    return []
            if verb.form is Form.THIRD and subject[-1].word in words.SPEAKER:
                return []
            return subject
        main = main_verb(left, core.verb)
        verbs = [token for token in left[main:] if token.tag is Tag.VERB]
        group = left[core.verb : main]
        if verb.form is Form.ING and joint == {","}:
            return None
        # A denial or a doubt covers both verbs: "I do not smoke or drink", "I might sell and move".
        if (
            len(verbs) == 1
            and verbs[0].form is verb.form
            and group
            and not any(t.word in ("not", "never") for t in group)
        ):
            return subject + [token for token in group if token.tag is Tag.VERB] if self.has_object(position) else None
        return None

    def runs_on(self, index: int) -> bool:
        """Whether a new clause begins with nothing to mark it."""
        tokens = self.tokens
        token, before = tokens[index], tokens[index - 1]
        if (
            before.tag not in NOMINAL
            and before.tag not in (Tag.ADVERB, Tag.ADJECTIVE, Tag.PRONOUN)
            and before.form is not Form.ING
        ):
            return False
        if token.word in ("btw", "anyway", "fyi", "oh", "lol", "please", "also"):
            after = opening_end(tokens, index)
            return (
                kind_at(tokens, after) in (Kind.STATEMENT, Kind.QUESTION)
                and self.is_whole(self.left(index))
                or (
                    token.word == "please"
                    and main_core(self.left(index)) is not None
                    and not self.left_is_request(index)
                    and before.word != "you"
                )
            )
        if self.careful:
            return False
        asks = (
            token.tag is Tag.WH
            and word_at(tokens, index + 1) in words.AUXILIARIES
            and token.word not in ("which", "who")
        )
        asks = asks or (
            token.word in ("what", "how", "any")
            and before.tag in NOMINAL
            and is_question(tokens, index)
            and word_at(tokens, index + 1) not in ("to", "time", "more")
        )
        if asks or (token.word in words.AUXILIARIES and word_at(tokens, index + 1) in ("you", "i") and token.finite):
            return self.is_whole(self.left(index)) and kind_at(tokens, self.first) is not Kind.QUESTION
        return self.statement_runs_on(index)

    def statement_runs_on(self, index: int) -> bool:
        tokens = self.tokens
        token, before = tokens[index], tokens[index - 1]
        named = token.tag is Tag.NOUN and before.tag is Tag.NAME
        if not (token.word in words.SUBJECT_ONLY or token.word in ("my", "our", "it") or named):
            return self.name_runs_on(index)
        core = core_at(tokens, index)
        if (
            core is None
            or named
            or before.word in words.CLAUSE_NOUNS | words.REPORTING_ADJECTIVES
            or before.word.endswith("thing")
        ):
            return False
        left = self.left(index)
        if not self.is_whole(left):
            return len(left) > 1 and not self.sets_scene(left) and left[0].tag not in (Tag.DETERMINER, Tag.POSSESSIVE)
        if (
            any(t.lemma in ("tell", "remind", "promise") for t in left[-3:])
            or before.word in ("now", "then")
            and left[-2].tag is Tag.CONJUNCTION
        ):
            return False
        verb = main_verb(tokens, core.verb)
        complete = tag_at(tokens, verb + 1) in PHRASE_STARTS or tokens[verb].lemma in (
            "be",
            "live",
            "work",
            "go",
            "move",
        )
        return (
            complete
            or token.word not in words.SUBJECT_ONLY
            or not any(t.tag in (Tag.DETERMINER, Tag.POSSESSIVE) for t in left[-3:])
        )

    def name_runs_on(self, index: int) -> bool:
        """As in "sold the van kent is too far": a second "is" cannot belong to the first clause."""
        tokens = self.tokens
        if tokens[index].tag not in (Tag.NOUN, Tag.NAME) or word_at(tokens, index + 1) not in ("is", "was", "has"):
            return False
        left = self.left(index)
        plain = not any(
            t.tag in (Tag.WH, Tag.SUBORDINATOR, Tag.CONJUNCTION, Tag.MARK) or t.lemma in words.REPORTING for t in left
        )
        return (
            plain
            and tokens[index - 1].tag in NOMINAL
            and self.is_whole(left)
            and sum(t.finite for t in left) == 1
            and main_verb_is_not_pending(left)
        )


def main_verb_is_not_pending(left: Tokens) -> bool:
    return kind_at(left, 0) is not Kind.QUESTION and not any(t.word in words.SUBJECT_ONLY for t in left[1:])
