"""Answers from memory alone. docs/context.md describes the method."""
