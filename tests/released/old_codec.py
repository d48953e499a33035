"""Run by the released cardtable. A pickled list of (union's name, payload) in; what it makes of each out."""

import pickle
import sys

from cardtable.net.protocol import VERSION, frames, intents, messages

READERS = {
    "Intent": (frames.IntentReader, intents.Hello(VERSION)),
    "Message": (frames.MessageReader, messages.Welcome(VERSION, "")),
}


def read_and_written_again(union, payload):
    """None if it is refused."""
    reader, greeting = READERS[union]
    data = len(payload).to_bytes(4) + payload
    for before in (frames.frame(greeting), b""):
        try:
            return frames.frame([*reader().feed(before + data)][-1])[4:]
        except frames.FrameError:
            continue
    return None


pickle.dump([read_and_written_again(*case) for case in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
