import contextlib
import tracemalloc
import typing

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.net.protocol import VERSION, intents
from cardtable.net.protocol.frames import (
    MAX_INTENT_BYTES,
    MAX_INTENT_NESTING,
    FrameError,
    IntentReader,
    MessageReader,
    VersionError,
    frame,
)
from cardtable.net.protocol.messages import Goodbye, Ping, Said, Update, Welcome
from tests.support.doors import HELLO, packed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

INTENTS = [
    intents.Hello(VERSION, "Zoé", token="secret"),
    intents.OpenTable(intents.Setup("cubirds", 3, {"lay": "all"})),
    intents.Play(4, {"lay": "owl", "row": 2, "side": "left"}),
    intents.FlipCard(7, 312.5),
    intents.SaveSettings("🦉" * intents.MAX_SETTINGS_CHARS),
    intents.LeaveTable(),
]
MESSAGES = [
    Welcome(VERSION, "Zoé"),
    Ping(2**63 - 1),
    Said("Zoé", "[/x]"),
    Update(1, {"turn": 0}, []),
    Goodbye("stopping"),
]


def read(data, reader=IntentReader):
    return list(reader().feed(data))


def test_a_frame_is_a_length_and_a_map_that_any_msgpack_library_reads():
    data = frame(intents.Say("hi"))
    assert data[:4] == (len(data) - 4).to_bytes(4, "big")
    assert msgpack.unpackb(data[4:]) == {"type": "Say", "text": "hi"}


def test_another_librarys_frames_are_read_with_defaults_and_unknown_keys():
    data = packed(HELLO) + packed({"code": "KOBA", "type": "EnterCode", "later": 1})
    assert read(data) == [intents.Hello(VERSION), intents.EnterCode("KOBA")]


@pytest.mark.parametrize(("values", "reader"), [(INTENTS, IntentReader), (MESSAGES, MessageReader)])
def test_a_stream_reads_the_same_whole_and_byte_by_byte(values, reader):
    data = b"".join(map(frame, values))
    slow = reader()
    assert read(data, reader) == values
    assert [value for byte in data for value in slow.feed(bytes([byte]))] == values


@pytest.mark.parametrize(("kind", "reader"), [("Hello", IntentReader), ("Welcome", MessageReader)])
def test_the_version_is_checked_before_anything_else(kind, reader):
    with pytest.raises(VersionError) as error:
        read(packed({"type": kind, "name": [[[[[[["changed"]]]]]]], "version": VERSION + 1}), reader)
    assert error.value.version == VERSION + 1


@pytest.mark.parametrize("data", [packed({"type": "LeaveTable"}), packed(HELLO) * 2])
def test_hello_comes_first_and_once(data):
    with pytest.raises(FrameError, match="Hello comes first"):
        read(data)


def test_an_oversized_frame_is_refused_at_its_header():
    assert read(MAX_INTENT_BYTES.to_bytes(4)) == []
    with pytest.raises(FrameError, match="limit is 16384"):
        read((MAX_INTENT_BYTES + 1).to_bytes(4))


def hello_nested(depth):
    payload = msgpack.packb(HELLO | {"extra": None})[:-1] + b"\x91" * (depth - 1) + b"\xc0"
    return len(payload).to_bytes(4) + payload


@pytest.mark.parametrize("depth", [MAX_INTENT_NESTING + 1, 16_000])
def test_nesting_is_limited_even_under_a_key_that_is_ignored(depth):
    assert read(hello_nested(MAX_INTENT_NESTING))
    with pytest.raises(FrameError):
        read(hello_nested(depth))


def test_no_room_is_made_for_entries_that_a_frame_only_claims():
    payload = b"\xdc\x20\x00" * 1000 + bytes(10_000)  # arrays of 8,192 entries, each inside the last
    tracemalloc.start()
    try:
        with pytest.raises(FrameError):
            read(len(payload).to_bytes(4) + payload)
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_an_error_never_quotes_the_frame():
    with pytest.raises(FrameError) as error:
        read(packed({"type": "\x1b[2Jsecret", "version": VERSION}))
    assert "secret" not in str(error.value)


def assert_read_or_refused(data, reader, union):
    with contextlib.suppress(FrameError):
        for value in reader().feed(data):
            assert isinstance(value, union)


@seeded
@given(st.lists(st.tuples(st.integers(0, 300), st.binary(max_size=3)), min_size=1, max_size=4))
def test_damaged_streams_are_read_or_refused(edits):
    for values, reader in [(INTENTS[:4], IntentReader), (MESSAGES, MessageReader)]:
        data = bytearray(b"".join(map(frame, values)))
        for place, replacement in edits:
            place %= len(data) - 3
            data[place : place + len(replacement)] = replacement
        assert_read_or_refused(bytes(data), reader, msgspec.Struct)


anything = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@seeded
@given(st.sampled_from(typing.get_args(intents.Intent)), st.data())
def test_any_values_in_an_intent_are_read_or_refused(kind, data):
    fields = {name: data.draw(anything) for name in kind.__struct_fields__}
    stream = packed(HELLO) + packed({"type": kind.__name__, **fields})
    assert_read_or_refused(stream, IntentReader, intents.Intent)
