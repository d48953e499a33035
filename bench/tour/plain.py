"""The tour of plain mode, at a host."""

from bench.tour.steps import ENTER, Act, Await, Stop, Tour

LOBBY = r"The lobby\."
YOUR_TURN = "Which bird will you lay"


def line(typed: str, shows: str, *inside: Stop, first: Act | None = None, name: str = "") -> Stop:
    """The words are typed ahead, so that Enter alone is timed."""
    acts = [*([first] if first else []), typed, Await(f"{typed}$"), ENTER]
    return Stop(name or typed, "screen", "", acts, shows, inside, leave=())


def menu(typed: str, shows: str, back: str = LOBBY) -> Stop:
    return line(typed, shows, line("back", back, name=f"{typed}, leaving"))


_TABLE = line(
    "play cubirds",
    "start",
    line("code", "ssh"),
    menu("change", "Change the table", "start"),
    menu("seats", "1: ", "start"),
    line("invite", "Bob|invited"),
)

TOUR = Tour(
    LOBBY,
    "",
    [
        line("help", "stop playing"),
        line("who", "Bob"),
        line("say hello", "Sent"),
        line("time", "No clock|left"),
        line("profile", "finished no game|against"),
        line("ladder cubirds", "Nobody has a rating|Player"),
        line("ladder cubirds year", "this year"),
        menu("settings", "Pace"),
        menu("rules cubirds", "Which part"),
        menu("learn", "Which lesson"),
        menu("devices", "Get a return code"),
        menu("away", "Take days off"),
        menu("organise", "Mutes and bans"),
        menu("night", "Open a club night"),
        line("games", "No games yet|Your games"),
        _TABLE,
    ],
)
