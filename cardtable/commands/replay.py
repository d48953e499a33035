"""`cardtable replay`"""

import argparse
import sys
from pathlib import Path

import msgspec

from cardtable.errors import CommandError
from cardtable.net.text import plain
from cardtable.rules.record import MAX_RECORD_BYTES, Record, RecordError, game_of, last_state, read_record


def run(args: argparse.Namespace) -> int:
    status, records = 0, []
    for path in args.files:
        try:
            record = _read(path)
            position = game_of(record).position(last_state(record))
        except RecordError as error:
            print(plain(f"cardtable: {path}: {error}"), file=sys.stderr)
            status = 1
        else:
            records.append(record)
            if args.json:
                print(msgspec.json.encode(position).decode())
    return status if args.json or not records else _show(records, args) or status


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise RecordError(error.strerror) from None


def _show(records: list[Record], args: argparse.Namespace) -> int:
    import asyncio

    from cardtable.commands.screen import has_terminal, load_profile, show

    if not has_terminal():
        raise CommandError("a replay needs a terminal; --json prints the last position instead")
    from cardtable.tui.launch import replay_app

    profile = load_profile(args)
    return max(asyncio.run(show(replay_app(record, profile))) for record in records)
