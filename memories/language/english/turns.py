"""Read one turn from start to end, completing each clause from what came before it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from memories.language.english import corrections, fragments, replies, requests
from memories.language.english.clauses import Kind, Piece, cut_clauses, kind_at
from memories.language.english.cues import cues_in, only_doubts
from memories.language.english.drafts import Draft
from memories.language.english.fillers import without_fillers
from memories.language.english.phrases import main_core, word_at
from memories.language.english.references import Context
from memories.language.english.tagging import parse, tag
from memories.language.english.tokens import Tag, Tokens, cut_sentences, tokenize, written
from memories.language.layout import Line, cut_lines
from memories.language.reader import Cue
from memories.statements import Turn

# How much of an earlier turn is read to understand this one, and through how many turns a correction is followed.
_LOOK_BACK_CHARACTERS = 1500
_LOOK_BACK_TURNS = 2
_REQUESTS = {Cue.QUESTION, Cue.COMMAND}
_SAID_BY_FILLERS = {Cue.CHANGE, Cue.EMPHATIC}


def draft_turn(turn: Turn, earlier: Sequence[Turn]) -> list[Draft]:
    return _TurnReader(turn, earlier, depth=0).run()


class _TurnReader:
    def __init__(self, turn: Turn, earlier: Sequence[Turn], depth: int) -> None:
        self.turn, self.earlier, self.depth = turn, earlier, depth
        self.drafts: list[Draft] = []
        self.context = Context(self.earlier_clauses)
        self.heading: Tokens = []
        self.doubted = False  # a bare "not sure" came first, and waits for the clause that it is about
        self.supposing = False
        self.own_last: list[Draft] | None = None

    def run(self) -> list[Draft]:
        text = self.turn.text
        for line in cut_lines(text):
            tokens = tokenize(text, line.start, line.end)
            if not line.listed:
                self.heading = []
            for sentence in cut_sentences(tokens):
                self.read_sentence(tag(sentence), line)
        return self.drafts

    def is_own(self, turn: Turn) -> bool:
        return (turn.role, turn.name) == (self.turn.role, self.turn.name)

    def earlier_clauses(self) -> Iterator[Tokens]:
        for turn in self.earlier[-_LOOK_BACK_TURNS:]:
            for sentence in list(cut_sentences(tokenize(turn.text[-_LOOK_BACK_CHARACTERS:])))[-3:]:
                for piece in cut_clauses(tag(sentence))[-3:]:
                    if tokens := without_fillers(piece.tokens):
                        yield tokens if self.is_own(turn) else parse(replies.as_heard(tokens, speaker=turn.name))

    def read_sentence(self, sentence: Tokens, line: Line) -> None:
        pieces = cut_clauses(sentence)
        if sentence[-1].word == ":" and sentence[-1].end == line.end:
            self.heading = without_fillers(pieces[-1].tokens)
            if self.is_only_heading():
                pieces.pop()
        if not self.drafts and pieces and self.earlier and not self.is_own(self.earlier[-1]):
            pieces = self.read_reply(sentence, pieces)
        self.supposing = self.supposing and any(token.word in ("would", "could") for token in sentence)
        for piece in pieces:
            tokens = without_fillers(piece.tokens)
            labels_next = piece is not pieces[-1] and word_at(sentence, self.index_after(sentence, piece)) == ":"
            if not tokens or (labels_next and kind_at(tokens, 0) is Kind.FRAGMENT):
                continue
            draft = Draft(tokens[0].start, tokens[-1].end, tokens)
            if len(tokens) < len(piece.tokens) - 1:
                draft.cues |= cues_in(piece.tokens) & _SAID_BY_FILLERS
            if only_doubts(tokens):
                self.doubt_neighbour(draft)
            elif not self.correct(draft, sentence):
                asked = (
                    piece is pieces[-1]
                    and "?" in sentence[-1].word
                    and not any(t.word == "remember" for t in piece.tokens)
                )
                self.complete(draft, piece, asked=asked)

    @staticmethod
    def index_after(sentence: Tokens, piece: Piece) -> int:
        return bisect_left(sentence, piece.tokens[-1].end, key=lambda token: token.start) if piece.tokens else -1

    def is_only_heading(self) -> bool:
        heading = self.heading
        return (
            not heading
            or kind_at(heading, 0) is Kind.FRAGMENT
            or self.heading_needs_items()
            or heading[0].word == "here"
        )

    def heading_needs_items(self) -> bool:
        """As in "I am allergic to:"."""
        return self.heading[-1].tag in (Tag.VERB, Tag.PREPOSITION, Tag.TO) and main_core(self.heading) is not None

    def read_reply(self, sentence: Tokens, pieces: list[Piece]) -> list[Piece]:
        """Take the opening of the turn as an answer if it is one, and return the pieces that are left."""
        first = without_fillers(pieces[0].tokens)
        agreed = replies.polarity(sentence)
        restated = word_at(first, 0) in ("it", "that") and word_at(first, 1) == "is"
        short = len(first) <= 12 and (not first or restated or main_core(first) is None)
        if "?" in sentence[-1].word and len(pieces) == 1 or not (short or agreed is not None or len(first) < 9):
            return pieces
        question = replies.last_question(self.earlier[-1].text[-_LOOK_BACK_CHARACTERS:])
        if question is None:
            return pieces
        value = first[2:] if restated else first
        fragment = (
            short and (restated or kind_at(first, 0) is Kind.FRAGMENT or len(first) == 1) and not only_doubts(first)
        )
        said = replies.chosen(question, first)
        if not said and agreed is not None and (fragment or replies.is_echo(first)):
            detail = [] if replies.is_echo(first) else first
            said = replies.confirmed(question, agreed=agreed, detail=detail)
        if not said and fragment and not replies.is_echo(first):
            said = replies.answered(question, [token for token in value if token.word not in ("probably", "maybe")])
        if not said:
            return pieces
        draft = Draft(sentence[0].start, (first or sentence)[-1].end, parse(said), {Cue.REPLY} | cues_in(first))
        self.complete(draft, Piece(draft.tokens), asked=False)
        return pieces[1:]

    def doubt_neighbour(self, doubt: Draft) -> None:
        last = self.drafts[-1] if self.drafts else None
        if last is None or last.cues & _REQUESTS:
            self.doubted = True
        else:
            last.cues.add(Cue.HEDGED)
            last.end = doubt.end

    def correct(self, draft: Draft, sentence: Tokens) -> bool:
        """Apply the clause to the one before it, if it only corrects a value."""
        starred = self.turn.text[max(draft.start - 1, 0) : draft.start] == "*" and len(self.turn.text) < 30
        correction = corrections.correction_in(draft.tokens, apologised=starred or corrections.apologises(sentence))
        if correction is None:
            return False
        same_turn = [before for before in self.drafts[-2:] if main_core(before.tokens) and Cue.VAGUE not in before.cues]
        for before in reversed(same_turn or self.own_last_drafts()[-3:]):
            said = None if before.cues & _REQUESTS else corrections.corrected(before.tokens, correction)
            if said and same_turn:
                before.tokens, before.end = parse(said), draft.end
                return True
            if said:
                draft.tokens = parse(said)
                draft.cues |= {Cue.FOLLOW_UP, Cue.CHANGE} | before.cues & {Cue.STANDING, Cue.HYPOTHETICAL}
                self.add(draft)
                return True
        return False

    def own_last_drafts(self) -> list[Draft]:
        if self.own_last is None:
            own = [index for index, turn in enumerate(self.earlier) if self.is_own(turn)]
            near = own and own[-1] >= len(self.earlier) - _LOOK_BACK_TURNS and self.depth < _LOOK_BACK_TURNS
            if near and len(self.earlier[own[-1]].text) <= _LOOK_BACK_CHARACTERS:
                self.own_last = _TurnReader(self.earlier[own[-1]], self.earlier[: own[-1]], self.depth + 1).run()
        return self.own_last or []

    def complete(self, draft: Draft, piece: Piece, *, asked: bool) -> None:
        tokens = draft.tokens
        if piece.lent:
            draft.tokens = parse(f"{written(piece.lent)} {written(tokens)}")
            return self.state(draft)
        kind = kind_at(tokens, 0)
        if order := requests.order_in(tokens):
            return self.request(draft, parse(written(order)), 0)
        hedges = tokens[0].word in ("maybe", "perhaps")
        if kind is Kind.QUESTION or (asked and not hedges) or requests.asks_indirectly(tokens):
            draft.cues.add(Cue.QUESTION)
            return self.add_request(draft)
        if (
            tokens[0].word in ("given", "now", "considering")
            and word_at(tokens, 1) == "that"
            or tokens[0].word in ("because", "since", "as")
            and tokens[0].tag is Tag.SUBORDINATOR
            and main_core(tokens) is None
        ):
            draft.tokens = parse(written(tokens[1 + (word_at(tokens, 1) == "that") :]) or tokens[0].text)
            return self.state(draft)
        if main_core(tokens) is None:
            said = fragments.with_subject(tokens) if kind is Kind.BARE_VERB else None
            if not said and (start := requests.order_start(tokens)) is not None:
                return self.request(draft, tokens, start)
            said = said or self.as_list_item(tokens) or fragments.with_verb(tokens)
        else:
            said = fragments.reworded(tokens)
        draft.tokens = parse(said) if said else tokens
        return self.state(draft)

    def as_list_item(self, tokens: Tokens) -> str | None:
        if not self.heading or any(token.word == ":" or token.tag is Tag.VERB for token in tokens):
            return None
        if self.heading_needs_items():
            return f"{written(self.heading)} {fragments.lowered(tokens)}"
        if self.heading[0].word in ("my", "our") or (len(self.heading) <= 2 and self.heading[-1].word.endswith("s")):
            return fragments.labelled(self.heading, tokens)
        return None

    def request(self, draft: Draft, order: Tokens, start: int) -> None:
        if requests.is_standing(order, start):
            draft.cues |= {Cue.STANDING} | cues_in(order) - {Cue.HYPOTHETICAL}
            draft.tokens = parse(requests.as_wish(order, start))
            self.add(draft)
        else:
            draft.cues.add(Cue.COMMAND)
            self.add_request(draft)

    def add_request(self, draft: Draft) -> None:
        self.add(draft)
        if Cue.HYPOTHETICAL not in draft.cues and Cue.REPLY not in draft.cues:
            for fact in requests.presupposed(draft.tokens):
                self.add(fact)

    def state(self, draft: Draft) -> None:
        draft.tokens, vague = self.context.resolve(draft.tokens)
        if vague:
            draft.cues.add(Cue.VAGUE)
        self.add(draft)

    def add(self, draft: Draft) -> None:
        draft.cues |= cues_in(draft.tokens)
        if self.supposing:
            draft.cues.add(Cue.HYPOTHETICAL)
        if self.doubted and not draft.cues & _REQUESTS:
            draft.cues.add(Cue.HEDGED)
        self.supposing, self.doubted = Cue.HYPOTHETICAL in draft.cues, False
        self.context.note(draft.tokens)
        self.drafts.append(draft)
