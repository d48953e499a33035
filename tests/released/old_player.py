"""Run by the released cardtable: old_player.py ADDRESS FOLDER CODE. Plays to the end, and reports as JSON."""

import asyncio
import json
import sys
from pathlib import Path

import msgspec

from cardtable.net.protocol import intents, messages
from cardtable.rules import GAMES
from tests.support.lan import LanPlayer


async def main(address, folder, code):
    async with await LanPlayer.join(address, "Olga", Path(folder), code) as olga:
        game = GAMES[(await olga.expect(messages.TableView)).setup.game]
        await olga.expect(messages.Update)
        olga.send(intents.Say("hello from before"))
        if game.name == "cubirds":
            olga.play_cubirds()
        else:
            olga.send(intents.SetAutoFlip(True))
            olga.send(intents.SlapPile(olga.update.race.beat, "cemetery", 400.0))
        last = await olga.expect(messages.Update, lambda update: update.outcome, seconds=150)
        olga.send(intents.LeaveTable())
        await olga.expect(messages.LobbyView)
        olga.send(intents.AskHistory())
        history = await olga.expect(messages.History)
    for message in olga.messages:
        assert not isinstance(message, messages.Goodbye | messages.Reconnecting), message
        if isinstance(message, messages.Update):
            msgspec.msgpack.decode(message.view, type=game.view_type)
            msgspec.msgpack.decode(message.events, type=list[game.event_types])
    said = [message.text for message in olga.messages if isinstance(message, messages.Said)]
    print(json.dumps({"winners": last.outcome.winners, "said": said, "games": [g.id for g in history.games]}))


asyncio.run(main(*sys.argv[1:]))
