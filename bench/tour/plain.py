"""The tour of plain mode, at a host."""

from collections.abc import Sequence

from bench.tour import partner
from bench.tour.steps import ENTER, Act, Await, Kind, Stop, Tour

LOBBY, BETWEEN_GAMES, YOUR_TURN = r"The lobby\.", r"What next\?", "Which bird will you lay"


def line(
    typed: str, shows: str, *then: Stop, first: Sequence[Act] = (), name: str = "", kind: Kind = "screen"
) -> Stop:
    """The words are typed ahead, so that Enter alone is timed."""
    acts = [*first, typed, Await(f"{typed}$"), ENTER]
    return Stop(name or typed, kind, "", acts, shows, then, leave=())


def menu(typed: str, shows: str, around: str = LOBBY, first: Sequence[Act] = ()) -> Stop:
    return line(typed, shows, line("back", around, name=f"{typed}, leaving"), first=first)


_GAME = line(
    "2",
    "to move|Your turn",
    line("hand", "You hold|Your hand", first=[partner.moves, Await(YOUR_TURN)]),
    line("rows", "Row 4"),
    line("row 2", "Row 2"),
    line("scores", "Bob"),
    line("last", "lays|No"),
    line("discards", "[Dd]iscard"),
    line("1", "Where will you lay", line("back", YOUR_TURN, name="another bird"), name="a bird"),
    line("calloff", "call the game off", line("no", YOUR_TURN, name="calloff, leaving")),
    line("pause", "Paused", line("pause", YOUR_TURN, name="pause, undone")),
    line("concede", "You lose", line("yes", BETWEEN_GAMES, name="a game's end")),
    name="the deal",
)
_WITH_A_FRIEND = line(
    "play cubirds",
    BETWEEN_GAMES,
    menu("change", "Change the table", BETWEEN_GAMES),
    menu("seats", "free seat", BETWEEN_GAMES),
    line("invite Bob", "Bob is invited"),
    line("code", "code is"),
    line("who", "Seated: .*Bob", first=[partner.sits_down], name="who, at a table"),
    _GAME,
    line("review", r"(?s)1: .*", line("back", BETWEEN_GAMES, name="review, leaving"), name="a short review"),
    line("again", "[Ww]aiting|again"),
    line("leave", LOBBY),
    menu("games", "Your games", first=[partner.leaves]),
)
_WATCHING = line(
    "follow Bob",
    "Bob is to move",
    line("sit", "Asking the players"),
    line("leave", LOBBY, name="follow, leaving"),
    *(menu(command, "CuBirds, Bob") for command in ("tables", "join", "watch")),
    first=[partner.plays_a_bot],
)
_INVITED = line(
    "accept",
    BETWEEN_GAMES,
    line("leave", LOBBY, first=[partner.leaves], name="accept, leaving"),
    first=[partner.invites, Await("Type accept")],
)
_WITH_BOTS = line(
    "play cubirds",
    BETWEEN_GAMES,
    line("start", YOUR_TURN, kind="work"),
    line("hint", "Play it", kind="work"),
    line("yes", "You lay", name="a move"),
    line("undo", "back"),
    line(
        "leave", "go back", line("yes", LOBBY, name="leave in mid-game, confirmed"), name="leave in mid-game"
    ),
    name="play cubirds, alone",
)

TOUR = Tour(
    LOBBY,
    "",
    [
        line("help", "stop playing", line("repeat", "stop playing")),
        line("who", "Bob"),
        line("say hello", "Sent"),
        line("mute Bob", "Bob is muted", line("mute Bob", "hear Bob again", name="mute, undone")),
        line("brief", "Fewer words", line("brief", "All the words", name="brief, undone")),
        line("name Bob", "If so, type"),
        line("time", "No clock|left"),
        line("profile", "finished no game|against"),
        line("ladder cubirds", "Nobody has a rating|Player"),
        line("ladder cubirds year", "this year"),
        line("link", "enter this code"),
        menu("settings", "Pace"),
        menu("rules cubirds", "Which part"),
        menu("learn", "Which lesson"),
        menu("new cubirds", "Open the table"),
        menu("devices", "Get a return code"),
        menu("away", "Take days off"),
        menu("report", "Report a line"),
        menu("organise", "Mutes and bans"),
        menu("night", "Open a club night"),
        _WITH_A_FRIEND,
        _INVITED,
        _WATCHING,
        menu("daily", "The next deal is in"),
        _WITH_BOTS,
        line("puzzles", "No puzzle|Find a better", kind="work"),
    ],
)
