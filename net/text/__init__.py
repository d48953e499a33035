"""What players type, made safe to show and to tell apart: names and chat, in any script."""

from cardtable.net.text.cleaning import cut, fits, plain

__all__ = ["MAX_CHAT_CHARS", "MAX_NAME_CHARS", "cut", "fits", "numbered", "plain"]

MAX_NAME_CHARS = 20
MAX_CHAT_CHARS = 200


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return cut(name, MAX_NAME_CHARS - len(suffix)) + suffix
