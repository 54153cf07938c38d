class MemsiteError(Exception):
    """Memsite refused a call, or a job failed. `code` and `field` are those of the API's error."""

    def __init__(self, message: str, *, status: int | None = None, code: str = "", field: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.field = status, code, field


class Unavailable(MemsiteError):
    """Memsite could not be reached, or stayed busy, through every attempt."""
