"""The parts of a message whose type depends on the game: a view, events and a hint."""

from typing import TypeVar

from msgspec import Raw, msgpack

T = TypeVar("T")
Payload = Raw


def as_payload(value: object) -> Payload:
    return Raw(msgpack.encode(value))


def read_payload(payload: Payload, wanted: type[T]) -> T:
    return msgpack.decode(payload, type=wanted)
