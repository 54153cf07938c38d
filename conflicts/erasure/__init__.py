"""Erasing for good, and users' own requests for it. docs/privacy.md says what goes and what stays."""

from conflicts.erasure.requests import confirm_erasure, erasure_records, reject_erasure
from conflicts.erasure.service import erase_memory, erase_user

__all__ = ["confirm_erasure", "erase_memory", "erase_user", "erasure_records", "reject_erasure"]
