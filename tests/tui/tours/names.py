"""The longest and the most awkward names."""

from cardtable.net.protocol.messages import SeatView

NAMES = [
    "Maximiliane-Wolfgang",
    SeatView("Bix", "hard"),
    "漢字の名前がとても長いプレイヤーさんです",
    SeatView("[/x][@click=app.quit", away=True, covered=True),
    *(f"Player number {n:06}" for n in range(4)),
]
