"""Signed requests to receivers."""

import asyncio
import base64
import hmac
import secrets
import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import httpx
import orjson

from conflicts.models import Webhook

SECRET_PREFIX = "whsec_"
TIMEOUT_SECONDS = 10.0  # for the whole exchange, however slowly the receiver drips its answer

TIMED_OUT, UNREACHABLE = "timeout", "unreachable"


class Post(NamedTuple):
    webhook: Webhook
    id: str  # the same on every attempt, so that a receiver can drop repeats
    event: str
    at: datetime
    data: dict[str, Any]


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def sign(*, secret: str, id: str, timestamp: int, body: bytes) -> str:
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    return "v1," + base64.b64encode(hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")).decode()


def is_success(answer: str) -> bool:
    return answer.startswith("2")


def send(posts: Sequence[Post]) -> list[str]:
    """Send them side by side. Each answer is an HTTP status, TIMED_OUT or UNREACHABLE."""

    async def send_all() -> list[str]:
        async with httpx.AsyncClient(timeout=None, follow_redirects=False) as client:
            return await asyncio.gather(*(_send(client, post) for post in posts))

    return asyncio.run(send_all())


async def _send(client: httpx.AsyncClient, post: Post) -> str:
    body, timestamp = orjson.dumps({"type": post.event, "timestamp": post.at, "data": post.data}), int(time.time())
    headers = {
        "content-type": "application/json",
        "user-agent": "Memsite",
        "webhook-id": post.id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": sign(secret=post.webhook.secret, id=post.id, timestamp=timestamp, body=body),
    }
    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            client.stream("POST", post.webhook.url, content=body, headers=headers) as response,
        ):
            return str(response.status_code)  # the body is never read
    except TimeoutError:
        return TIMED_OUT
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
        return UNREACHABLE
