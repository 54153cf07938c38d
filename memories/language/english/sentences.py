"""Read sentences that are already in the third person: name their parts, split them, and ask about them."""

import re

from memories.language.english import words
from memories.language.english.clauses import cut_clauses
from memories.language.english.fillers import without_fillers
from memories.language.english.fragments import lowered
from memories.language.english.kinds import Kind, kind_at
from memories.language.english.lexicon import Form
from memories.language.english.phrases import main_core, main_verb, phrase_end, skip_adverbs, tag_at, word_at
from memories.language.english.tagging import parse, tag
from memories.language.english.tokens import Tag, Tokens, cut_sentences, join, tokenize, written
from memories.language.english.voice import as_sentence, in_third_person

USER = "User"
_LIGHT_VERBS = words.word_set("want plan go need start begin decide try hope use have intend")
_AS_SPEAKER = {"they": "I", "them": "me", "their": "my", "themselves": "myself"}
_AS_LISTENER = {"they": "you", "them": "you", "their": "your", "themselves": "yourself"}
_SECOND_PERSON = {"is": "are", "was": "were", "has": "have", "does": "do"}
_HEDGES = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|potentially|tentatively|there is a (?:\w+ )?chance(?: that)?"
    r"|you (?:think|guess|suppose)(?: that)?(?= you)|or something|at some point)\b,? ?",
    re.IGNORECASE,
)
_UNCLEAR = re.compile(
    r"\b(?:that|this|those|the)(?: other)? (?:things?|stuff|one)\b|^(?:it|he|she|they|something)\b"
    r"|^(?:that|this)(?= (?:is|was|will|might|may|could|has|needs)\b)|\b(?:it|that|this|him|her|them)$",
    re.IGNORECASE,
)


def action_of(tokens: Tokens) -> str:
    """The main verb in its plain form, with the word that completes it: "live", "give up", "be allergic"."""
    core = main_core(tokens)
    finite = core.verb if core else next((index for index, token in enumerate(tokens) if token.finite), None)
    if finite is None:
        return ""
    index = main_verb(tokens, finite)
    if (
        tokens[index].lemma in _LIGHT_VERBS
        and tag_at(tokens, index + 1) is Tag.TO
        and tag_at(tokens, index + 2) is Tag.VERB
    ):
        index = main_verb(tokens, index + 2)
    action, follows = tokens[index].lemma, skip_adverbs(tokens, index + 1)
    if tokens[index].word == "got" and word_at(tokens, index - 1) in words.HAVE:
        return "have"
    if action == "be" and tag_at(tokens, follows) is Tag.ADJECTIVE and phrase_end(tokens, follows) == follows + 1:
        return f"be {tokens[follows].word}"
    return f"{action} {tokens[index + 1].word}" if word_at(tokens, index + 1) in words.PARTICLES else action


def subject_of(tokens: Tokens, owner: str) -> str:
    """Whom or what a clause is about, with the speaker called `owner`. It is `owner` where there is no subject."""
    core = main_core(tokens)
    if core is None:
        return owner
    end = phrase_end(tokens, core.start)
    subject = tokens[core.start : end if end > core.start else core.end]
    if subject[0].word in words.ARTICLES and len(subject) > 1:
        subject = subject[1:]
    if (
        word_at(tokens, end) == "and"
        and word_at(tokens, end + 1) == "i"
        or subject[0].word in ("i", "we", "me", "there")
    ):
        return owner
    if subject[0].word in ("my", "our"):
        return f"{owner}'s {written(subject[1:])}"
    text = written(subject)
    return USER + text[len(USER) :] if subject[0].word == "user" else lowered(subject)


def split_facts(text: str) -> list[str]:
    parts: list[Tokens] = []
    spans: list[tuple[int, Tokens]] = []
    for sentence in cut_sentences(tokenize(text)):
        for piece in cut_clauses(tag(sentence)):
            tokens = without_fillers(piece.tokens)
            if not tokens:
                continue
            stands = piece.lent or main_core(tokens) or kind_at(tokens, 0) is Kind.BARE_VERB
            if stands or not spans:
                spans.append((tokens[0].start, piece.lent))
                parts.append(piece.lent + tokens)
            else:
                parts[-1].extend(piece.tokens)
    if len(parts) < 2:
        return [text.strip()]
    first = main_core(parts[0])
    subject = parts[0][first.start : first.end] if first else []
    return [
        as_sentence(written(without_fillers(parts[0]))),
        *(_restored(without_fillers(part), subject) for part in parts[1:]),
    ]


def _restored(part: Tokens, subject: Tokens) -> str:
    """A later part of a sentence, with the first part's subject for its pronoun or for the subject that it lacks."""
    core = main_core(part)
    if not subject:
        return as_sentence(written(part))
    if core is None:
        return as_sentence(f"{written(subject)} {lowered(part)}")
    pronoun = part[core.start]
    owner = next((subject[:index] for index, token in enumerate(subject) if token.tag is Tag.GENITIVE), subject)
    named = lowered(subject) if core.start else written(subject)
    is_person = (
        any(token.word in words.PEOPLE for token in subject)
        or subject[-1].tag is Tag.NAME
        or subject[-1].word == "user"
    )
    plural = subject[-1].tag is Tag.NOUN and subject[-1].word.endswith("s")
    if pronoun.word in ("they", "their") and not plural and (owner[-1].tag is Tag.NAME or owner[-1].word == "user"):
        spoken = join((_AS_SPEAKER.get(token.word, token.text), token.spaced) for token in part)
        return in_third_person(parse(spoken), written(owner))
    if pronoun.word in (("they", "their") if plural else ("he", "she", "his", "her") if is_person else ("it", "its")):
        text = named + "'s" * (pronoun.tag is Tag.POSSESSIVE)
        return as_sentence(join((text if token is pronoun else token.text, token.spaced) for token in part))
    return as_sentence(written(part))


def question_about(sentence: str) -> str:
    said = _to_listener(parse(sentence.strip().rstrip(".!?")))
    if unclear := _UNCLEAR.search(said):
        asks = "Who" if unclear[0].lower() in ("he", "she", "him", "her") else "What"
        return f'{asks} do you mean by "{unclear[0].lower()}" in "{said}"?'
    if considering := re.match(
        r"you are (?:\w+ )?(?:thinking (?:about|of)|considering|debating|leaning towards?) (.+)", said
    ):
        return f"Have you decided on {considering[1]}?"
    settled = re.sub(r"\b(?:might|may|could)\b(?! \d)", "will", _HEDGES.sub("", said)).strip(" ,")
    return f"Is it settled that {settled}?"


def _to_listener(tokens: Tokens) -> str:
    """The sentence as said to the user that it is about."""
    texts = [token.text for token in tokens]
    about_user = False
    for index, token in enumerate(tokens):
        if token.word == "user":
            owns = tag_at(tokens, index + 1) is Tag.GENITIVE
            texts[index], about_user = "your" if owns else "you", about_user or not owns
            if word_at(tokens, index - 1) == "the":
                texts[index - 1] = ""
            verb = skip_adverbs(tokens, index + 1)
            if owns:
                texts[index + 1] = ""
            elif tag_at(tokens, verb) is Tag.VERB:
                plain = tokens[verb].lemma if tokens[verb].form is Form.THIRD else tokens[verb].text
                texts[verb] = _SECOND_PERSON.get(tokens[verb].word, plain)
        elif about_user and token.word in _AS_LISTENER:
            texts[index] = _AS_LISTENER[token.word]
        elif not index:
            texts[index] = lowered([token])
    return join((text, token.spaced) for text, token in zip(texts, tokens, strict=True))
