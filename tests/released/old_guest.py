"""Run by the released cardtable: old_guest.py ADDRESS FOLDER CODE. Stays until it is told "bye", and reports.

It plays CuBirds, says yes to every question, and fetches the record of each game that ends.
"""

import asyncio
import json
import sys
from pathlib import Path

import msgspec

from cardtable.net.protocol import intents, messages
from cardtable.rules import GAMES
from cardtable.rules.record import last_state, read_record
from tests.support.lan import LanPlayer


async def main(address, folder, code):
    report = {"said": [], "ends": [], "records": 0}
    async with await LanPlayer.join(address, "Olga", Path(folder), code) as olga:
        while "bye" not in report["said"]:
            match await olga.expect(object):
                case messages.TableView() as table:
                    game = GAMES[table.setup.game]
                case messages.Update() as update:
                    view = msgspec.msgpack.decode(update.view, type=game.view_type)
                    msgspec.msgpack.decode(update.events, type=list[game.event_types])
                    if update.outcome:
                        report["ends"].append([game.name, table.you in update.outcome.winners])
                        olga.send(intents.AskRecord(table.game_id))
                    elif game.name == "cubirds" and (moves := view.legal_moves()):
                        olga.send(intents.Play(update.position, msgspec.to_builtins(moves[0])))
                case messages.Said(text=text):
                    report["said"].append(text)
                    if "/yes" in text:
                        olga.send(intents.Say("/yes"))
                case messages.RecordGiven(text=text):
                    last_state(read_record(text.encode()))
                    report["records"] += 1
                    olga.send(intents.Say("replayed"))
                case messages.Goodbye() | messages.Reconnecting() | messages.LeftTable() as trouble:
                    raise AssertionError(trouble)
    print(json.dumps(report))


asyncio.run(main(*sys.argv[1:]))
