"""Telling a chat service what happened, by the Standard Webhooks scheme."""
