"""Sentence vectors from any sentence-transformers model, served by ONNX Runtime without torch."""

from memories.embedding.encoding import Encoder, Vectors, encoder
from memories.embedding.preparation import DEFAULT_MODEL, ModelUnavailable, is_prepared, prepare_model

__all__ = ["DEFAULT_MODEL", "Encoder", "ModelUnavailable", "Vectors", "encoder", "is_prepared", "prepare_model"]
