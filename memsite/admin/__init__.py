"""The Django admin, for data fixes. docs/admin.md says what it offers and how to add to it."""
