"""The kinds of identity. A profile goes by that of its first device, or by one made here."""

from cardtable.net.club.result import GUEST
from cardtable.net.protocol.club_messages import DeviceKind

SOLO = "local"
FORMER = "former:"  # a profile that was deleted, or a rating that a merge set aside
PROFILE = "profile:"
VISITING_BOT = "program:"

_DEVICE_KINDS: dict[str, DeviceKind] = {"token": "join", "browser": "browser", "code": "code"}


def new(kind: str) -> str:
    import secrets  # which loads OpenSSL, and solo play's menu needs only the names above

    return kind + secrets.token_hex(8)


def guests_at(address: str) -> str:
    """What a ban calls those who come from there with no key or token."""
    return f"guests:{address}"


def has_profile(identity: str) -> bool:
    return not identity.startswith((GUEST, FORMER))


def is_visiting_bot(identity: str | None) -> bool:
    return identity is not None and identity.startswith(VISITING_BOT)


def device_kind(identity: str) -> DeviceKind:
    """An ssh key's identity is its fingerprint."""
    return _DEVICE_KINDS.get(identity.partition(":")[0], "ssh")
