"""Typed values as msgpack, and back. msgpack reads the bytes within limits; msgspec checks the types."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgpack
import msgspec

from cardtable.rules.game import MalformedError

_BYTES = (bytes,)  # msgpack has a type for them, so they need no base64

T = TypeVar("T")
# A part of a message whose type depends on the game: a view, events or a hint. It is packed with its
# message, so it must not change until that is sent.
Payload = object


pack: Callable[[object], bytes] = msgspec.msgpack.encode


def unpack(data: bytes) -> object:
    """Exactly one value, with no types checked. Raises ValueError."""
    size = len(data)
    try:
        # msgpack makes room for as many entries as an array claims. A dry run proves that they are there.
        dry_run = msgpack.Unpacker(max_buffer_size=size + 1, read_size=size + 1)
        dry_run.feed(data)
        dry_run.skip()
        return msgpack.unpackb(
            data,
            strict_map_key=False,
            ext_hook=_extension,
            max_str_len=size,
            max_bin_len=size,
            max_ext_len=size,
            max_array_len=size,
            max_map_len=size // 2,
        )
    except (msgpack.UnpackException, TypeError, OverflowError, RecursionError) as error:
        raise ValueError(f"not msgpack: {type(error).__name__}") from None


@cache
def checker(wanted: Any) -> Callable[[object], Any]:
    """From an unpacked value to one of that type. It raises ValueError."""
    # msgspec studies a struct's types once, but a bare union's on every call.
    holder = msgspec.defstruct("Holder", [("value", wanted)], array_like=True)

    def check(plain: object) -> Any:
        try:
            return msgspec.convert((plain,), holder, builtin_types=_BYTES).value  # type: ignore[attr-defined]
        except (msgspec.ValidationError, OverflowError, RecursionError) as error:
            raise ValueError(str(error).replace("$[0]", "$")) from None

    return check


def read_payload(payload: Payload, wanted: type[T]) -> T:
    try:
        value: T = checker(wanted)(payload)  # type: ignore[arg-type]
    except ValueError as error:
        raise MalformedError(str(error)) from None
    return value


def _extension(_code: int, _data: bytes) -> object:
    """No field has such a type, so this passes only under a key that is ignored."""
    return object()
