"""Backups of a whole installation: a ZIP file with a manifest, the secrets, and each table as COPY writes it.

Not pg_dump: this needs no program that matches the server's version, and restoring runs no SQL from the file.
"""
