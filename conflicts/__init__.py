"""The write gate: what gets in, and what people decide."""
