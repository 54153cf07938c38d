"""Text to token ids, from the files of an exported model."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "sentencepiece.model"
PIECE_IDS_FILE = "sentencepiece-ids.npy"
CHARACTERS_PER_TOKEN = 12  # far above any language's average, so that a cut here loses no token the model would read


@dataclass(frozen=True)
class Framing:
    """What a model expects around a text's own tokens."""

    prompt: str
    opening: list[int]
    closing: list[int]
    max_tokens: int


class Tokenizer:
    def __init__(self, folder: Path, framing: Framing) -> None:
        self._framing = framing
        self._room = framing.max_tokens - len(framing.opening) - len(framing.closing)
        self._split = _load_pieces(folder) if (folder / PIECES_FILE).exists() else _load_tokenizer(folder)

    def ids(self, text: str) -> list[int]:
        text = self._framing.prompt + text.strip()[: self._room * CHARACTERS_PER_TOKEN]
        whole = text.encode(errors="replace").decode()  # neither library takes half an emoji
        return self._framing.opening + self._split(whole)[: self._room] + self._framing.closing


def _load_pieces(folder: Path) -> Callable[[str], list[int]]:
    """A multilingual vocabulary takes a fifth of the memory in sentencepiece that it takes in tokenizers."""
    import sentencepiece

    pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / PIECES_FILE))
    model_ids = np.load(folder / PIECE_IDS_FILE)
    return lambda text: model_ids[pieces.encode(text)].tolist()


def _load_tokenizer(folder: Path) -> Callable[[str], list[int]]:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a user who types "[SEP]" has typed five characters
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids
