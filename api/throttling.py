"""Each key's rate limit. The count lives in the database, so that every process keeps the same one."""

import math
from typing import Any

from django.db import connection
from rest_framework.throttling import BaseThrottle

from api.models import ApiKey

# A count is not worth waiting for the disk, so this statement alone commits without doing so.
_COUNT = """
    UPDATE api_apikey SET
        minute_requests = CASE WHEN minute_began_at > now() - interval '1 minute' THEN minute_requests + 1 ELSE 1 END,
        minute_began_at = CASE WHEN minute_began_at > now() - interval '1 minute' THEN minute_began_at ELSE now() END
    WHERE id = %s
    RETURNING minute_requests, extract(epoch FROM minute_began_at + interval '1 minute' - now()),
        set_config('synchronous_commit', 'off', true)"""


class KeyThrottle(BaseThrottle):
    """A key's minute begins with its first request after the last one ended."""

    def allow_request(self, request: Any, view: Any) -> bool:
        key = request.auth
        if not isinstance(key, ApiKey) or key.rate_limit is None:
            return True
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, [key.pk])
            requests, self._seconds_left, _ = cursor.fetchone()
        return requests <= key.rate_limit

    def wait(self) -> int:
        return min(math.ceil(self._seconds_left), 60)
