"""Hints between this version and the released one."""

import subprocess

import msgspec

from cardtable.bots.cubirds.hint import Hint
from cardtable.tui.words.cubirds.hints import reason_for
from cardtable.tui.words.game_words import Viewer
from tests.bots.cubirds.test_contrast import RICH_ROW, hinted

PLAIN_FACT = "The capture brings you to 4 owls: a big flock, worth two."
READ_AND_SEND_BACK = """
import sys, msgspec
from cardtable.bots.cubirds.hint import Hint
from cardtable.tui.cubirds.hints import reason_for
hint = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Hint)
sys.stdout.buffer.write(msgspec.msgpack.encode([reason_for(hint, str), hint]))
"""


def test_each_version_reads_the_others_hint(released):
    sent = msgspec.msgpack.encode(hinted(RICH_ROW))
    answer = subprocess.check_output([*released, "-c", READ_AND_SEND_BACK], input=sent)
    read, old_hint = msgspec.msgpack.decode(answer, type=tuple[str, Hint])
    assert read == reason_for(old_hint, Viewer(["Ada", "Bix"], 0, str)) == PLAIN_FACT
