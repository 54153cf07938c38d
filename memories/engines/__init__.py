"""Engines turn chat into statements and judge them. They know nothing of the database."""
