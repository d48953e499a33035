"""The lobby's list of tables: the player's slow games first, then those that are open to all."""

from collections.abc import Callable
from functools import partial

from cardtable.net.client import Session
from cardtable.net.protocol.messages import SlowGame, TableSummary
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import lobby as words
from cardtable.tui.words import notices
from cardtable.tui.words.games import title_of


def table_items(session: Session, tell: Callable[[str], None]) -> list[Item]:
    own = {game.code for game in session.slow_games}
    tables = [table for table in session.lobby.tables if table.code not in own]
    code_width = max(map(len, (*own, *(table.code for table in tables))), default=0)

    def labelled(item: Item, code: str, game: str) -> Item:
        item = item._replace(label=f"{code:<{code_width}}  {title_of(game)}", key=code)
        if game in session.games:
            return item
        why = notices.refusal("unknown_game", game)
        return item._replace(choose=partial(tell, why), value="", note=why)

    return [
        *(labelled(_slow_item(session, game), game.code, game.game) for game in session.slow_games),
        *(labelled(_open_item(session, table), table.code, table.game) for table in tables),
    ]


def _slow_item(session: Session, game: SlowGame) -> Item:
    state = words.slow_state(game, session.seconds_left(game))
    ink = "accent" if game.your_move or game.status == "over" else None
    go, names = partial(session.go_to_slow_game, game), ", ".join(words.rivals_in(game))
    return Item("", go, state.brief, state.sentence, detail=names, ink=ink, value_ink=ink or "dim")


def _open_item(session: Session, table: TableSummary) -> Item:
    state = words.table_state(table)
    go = partial(session.enter_code, table.code)
    return Item("", go, state.brief, state.sentence, detail=", ".join(table.names))
