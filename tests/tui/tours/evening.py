from cardtable.net.protocol import messages
from tests.support.app import table_view
from tests.tui.tours.names import NAMES


async def tour(user):
    seats = (*NAMES[:6], None, None)
    waiting = table_view(
        "gobbit", seats, status="waiting", options={"expert": True}, watchers=tuple(NAMES[4:])
    )
    await user.hears(waiting, messages.Said(NAMES[0], "Hello " * 33))
    yield "waiting room"
