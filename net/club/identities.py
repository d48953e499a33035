"""The kinds of identity. A profile goes by that of its first device, or by one made here."""

import secrets

from cardtable.net.protocol.club_messages import DeviceKind

SOLO = "local"
GUEST = "guest:"  # someone whom the host cannot recognise again
FORMER = "former:"  # a profile that was deleted, or a rating that a merge set aside
PROFILE = "profile:"


def new(kind: str) -> str:
    return kind + secrets.token_hex(8)


def has_profile(identity: str) -> bool:
    return not identity.startswith((GUEST, FORMER))


def device_kind(identity: str, in_browser: bool = False) -> DeviceKind:
    if identity.startswith("token:"):
        return "browser" if in_browser else "join"
    return "code" if identity.startswith("code:") else "ssh"
