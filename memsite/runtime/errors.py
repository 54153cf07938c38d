class StartupError(Exception):
    """Memsite cannot run as it is set up. The message is one line that tells the operator what to do."""


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
