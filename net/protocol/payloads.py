"""The parts of a message whose type depends on the game: a view, events and a hint."""

from typing import TypeVar

from cardtable.net.protocol.codec import checker
from cardtable.rules.game import MalformedError

T = TypeVar("T")
Payload = object


def as_payload(value: object) -> Payload:
    """It is packed with its message, in one pass, so it must not change until that is sent."""
    return value


def read_payload(payload: Payload, wanted: type[T]) -> T:
    try:
        value: T = checker(wanted)(payload)  # type: ignore[arg-type]
    except ValueError as error:
        raise MalformedError(str(error)) from None
    return value
