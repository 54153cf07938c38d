"""Where a notice waits for the next page."""

from typing import Any

from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.text import Truncator


class NoticeStorage(CookieStorage):
    """In the operator's browser: a notice may quote a memory, and no erasure would find it in a session."""

    def _store(self, messages: list[Any], *args: Any, **options: Any) -> Any:
        # Django would drop a notice that outgrows the cookie, and the operator would be told nothing.
        stock: Any = super()
        for notice in messages:
            while len(stock._encode([notice])) > self.max_cookie_size:
                notice.message = Truncator(notice.message).chars(len(notice.message) * 3 // 4)
        return stock._store(messages, *args, **options)
