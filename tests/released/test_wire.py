"""The bytes on the wire, against the released codec, which is msgspec's."""

import pickle
import random
import subprocess
from pathlib import Path
from typing import get_args

import msgpack
import msgspec
import pytest

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.codec import pack
from cardtable.net.protocol.frames import FrameError, IntentReader, MessageReader, frame
from cardtable.net.protocol.intents import Hello, Intent
from cardtable.net.protocol.messages import Message, Welcome
from cardtable.rules import GAMES
from tests.support.samples import sample

UNIONS = {"Intent": Intent, "Message": Message}
READERS = {"Intent": (IntentReader, Hello(VERSION)), "Message": (MessageReader, Welcome(VERSION, ""))}
GAME_TYPES = [Hint, *(kind for game in GAMES.values() for kind in (game.view_type, game.event_types))]
RELEASED_TYPES = {"Intent": 26, "Message": 16}
ODD_VALUES = [
    None,
    True,
    1,
    -1,
    2**64 - 1,
    1.0,
    "x",
    "x" * 129,
    b"x",
    b"",
    [],
    [1],
    ["x"],
    {},
    {"x": 1},
    {1: 1},
]
ODD_VALUES += [msgpack.ExtType(1, b"x"), msgpack.Timestamp(1)]
NO_VALUE = object()


@pytest.mark.parametrize("kind", [*get_args(Intent), *get_args(Message), *GAME_TYPES], ids=str)
def test_msgpack_writes_what_msgspec_does(kind):
    chance = random.Random(1)
    for _ in range(30):
        value = sample(kind, chance)
        assert pack(value) == msgspec.msgpack.encode(value)


def by_the_released(released, cases):
    command = [*released, Path(__file__).with_name("old_codec.py")]
    return pickle.loads(subprocess.check_output(command, input=pickle.dumps(cases)))


def by_this_version(union, payload):
    reader, greeting = READERS[union]
    for before in (frame(greeting), b""):
        try:
            return [*reader().feed(before + len(payload).to_bytes(4) + payload)][-1]
        except FrameError:
            continue
    return None


def unpacked(payload):
    return msgpack.unpackb(payload, strict_map_key=False)


def without_new_fields(new, old):
    if isinstance(new, dict):
        return {key: without_new_fields(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list):
        return [without_new_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.fixture(scope="module")
def old_frames(released):
    """Some of every released type, as the released code writes them."""
    chance, cases = random.Random(2), []
    for name, union in UNIONS.items():
        for kind in get_args(union):
            for _ in range(20):
                value = sample(kind, chance)
                greets = isinstance(value, Hello | Welcome)
                cases.append(
                    (name, pack(msgspec.structs.replace(value, version=VERSION) if greets else value))
                )
    answers = by_the_released(released, cases)
    return [(union, answer) for (union, _), answer in zip(cases, answers, strict=True) if answer]


def test_every_released_frame_is_written_the_same_but_for_added_fields(old_frames):
    for union, count in RELEASED_TYPES.items():
        assert len({unpacked(old)["type"] for name, old in old_frames if name == union}) == count
    for union, old in old_frames:
        new = frame(by_this_version(union, old))[4:]
        assert msgpack.packb(without_new_fields(unpacked(new), unpacked(old))) == old


def spoiled(value):
    """With each field in turn missing or odd, and an odd one added."""
    for key in [*value, "unknown"]:
        for odd in [NO_VALUE, *ODD_VALUES]:
            yield {name: part for name, part in (value | {key: odd}).items() if part is not NO_VALUE}
        # What a move or an option may hold is for the game to say.
        if isinstance(value.get(key), dict) and key not in ("move", "options"):
            yield from (value | {key: inner} for inner in spoiled(value[key]))
    yield value | {1: 1}
    yield list(value.values())


def test_the_same_frames_are_accepted_and_refused(released, old_frames):
    cases = []
    shortest = {
        unpacked(old)["type"]: (union, old) for union, old in sorted(old_frames, key=lambda c: -len(c[1]))
    }
    for union, old in shortest.values():
        cases += [(union, msgpack.packb(value)) for value in spoiled(unpacked(old))]
        cases += [(union, old[:length]) for length in range(0, len(old), 3)]
        cases += [(union, old + b"\xc0"), (union, b"\xc1" + old), (union, old.replace(b"type", b"ty\xffe"))]
        cases += [(union, b"\xde\x00" + bytes([old[0] & 0x0F]) + old[1:])]  # a longer header than is needed
    verdicts = [answer is not None for answer in by_the_released(released, cases)]
    assert min(verdicts.count(True), verdicts.count(False)) > 500
    differing = [
        case
        for case, accepted in zip(cases, verdicts, strict=True)
        if (by_this_version(*case) is not None) != accepted
    ]
    assert differing == []
