"""The running site."""
