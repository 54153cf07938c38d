"""The settings as mypy's Django plugin loads them: without creating a home for secrets or a database."""

import os

os.environ.update(MEMSITE_SECRET_KEY="unused", MEMSITE_DIGEST_KEY="unused", DATABASE_URL="postgresql:///unused")

from memsite.settings import *  # noqa: F403
