"""HTTP for chat services."""
