"""The tours of the app's screens: in solo play, and at a host."""

from collections.abc import Sequence

from bench.tour import partner
from bench.tour.clubs import TOURIST
from bench.tour.steps import (
    BACKSPACE,
    END,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    TAB,
    Act,
    Await,
    Club,
    Pick,
    Stop,
    Tour,
)

LOBBY, TITLE = "─ Lobby ─", f"─ {TOURIST} ─"
YOUR_TURN = "Your turn: choose a bird"
WON = r"\n [^\n]* wins?\b[^\n]*\n[^\n]*$"  # in the line above the footer
DEALT = r"deck \d+ · discards"
LEARN, CLUB = Pick("Learn to play"), Pick("Ladder and profile")
CONCEDE: list[Act] = [ESCAPE, Pick("Concede"), Await("Concede this game"), Pick("Concede")]
# Only the stocked games of CuBirds for two have moves that can be played through.
REAL_GAME = Pick(r"\d[^│·]*· CuBirds  Player \d+, Player \d+  +(?!continue)\w")


def dialog(
    name: str,
    classes: str,
    acts: Sequence[Act],
    shows: str,
    *inside: Stop,
    leave: Sequence[Act] = (ESCAPE,),
    only: Club | None = None,
) -> Stop:
    return Stop(name, "dialog", classes, acts, shows, inside, leave, only)


def screen(
    name: str,
    classes: str,
    acts: Sequence[Act],
    shows: str,
    *inside: Stop,
    leave: Sequence[Act] = (ESCAPE,),
    only: Club | None = None,
) -> Stop:
    return Stop(name, "screen", classes, acts, shows, inside, leave, only)


def settings(*name_questions: Stop) -> Stop:
    press = dialog("a new key", "_PressKey", [ENTER], "Press the key that you want")
    each = dialog("each key", "_EachKey", [Pick("Change one key")], "─ Change one key", press)
    return dialog(
        "settings",
        "SettingsDialog",
        ["o"],
        "─ Settings",
        dialog("name", "NameDialog", [ENTER], "players call you", *name_questions),
        dialog("themes", "", [Pick("Theme")], "contrast"),
        dialog("keys", "KeysDialog", [Pick("Keys")], "Slap with", each),
    )


LEARNING = [
    dialog("learn", "Choose", [LEARN], "─ Learn to play"),
    dialog(
        "rules",
        "Read",
        ["?", Pick("Rules of CuBirds")],
        "The aim",
    ),
    screen(
        "CuBirds lesson", "LessonScreen", [LEARN, Pick("Learn CuBirds")], "CuBirds · tutorial", leave=["q"]
    ),
    screen(
        "Gobb'It lesson", "LessonScreen", [LEARN, Pick("Learn Gobb'It")], "Gobb'It · tutorial", leave=["q"]
    ),
    screen("drill", "DrillScreen", [LEARN, Pick("Gobb'It drill")], "Gobb'It · drill", leave=["q"]),
]

_TRY = Stop("trying again", "screen", "TryScreen", ["r"], "CuBirds · trying again")
PAST_GAMES = dialog(
    "past games",
    "PastGamesDialog",
    [Pick("Past games")],
    r"─ Past games[\s\S]*(No games yet|· CuBirds)",
    dialog("a past game", "Choose", [REAL_GAME], "Watch the replay", only="stocked"),
    screen(
        "replay",
        "ReplayScreen",
        [REAL_GAME, Pick("Watch the replay")],
        "Move 0 of",
        screen("replay, next move", "", [RIGHT], "Move 1 of", leave=()),
        screen("replay, last move", "", [END], r"Move (\d+) of \1\b", leave=()),
        only="stocked",
    ),
    Stop(
        "review",
        "work",
        "ReviewScreen",
        [REAL_GAME, Pick("Review my moves")],
        "Enter  see it",
        [screen("turning point", "MomentScreen", [ENTER], "CuBirds · review", _TRY)],
        only="stocked",
    ),
)
PUZZLES = [
    dialog("no puzzle", "PuzzlesDialog", [LEARN, Pick("CuBirds puzzles")], "No puzzle", only="empty"),
    Stop("puzzle", "work", "PuzzleScreen", [LEARN, Pick("CuBirds puzzles")], r"· \d+ puzzle", only="stocked"),
]


def at_cubirds(rivals: Sequence[Act], *more: Stop) -> list[Stop]:
    """What any table of CuBirds has, and then its end. `rivals` gets them to move."""
    return [
        screen("picking up a bird", "", [*rivals, Await(YOUR_TURN), ENTER], "Lay .* here", leave=[BACKSPACE]),
        dialog("discards", "Announcement", ["x"], "─ Face up"),
        screen("log", "", ["l"], "back to the game"),
        dialog("rules at a table", "Read", ["?"], "The aim"),
        dialog("settings at a table", "SettingsDialog", ["o"], "─ Settings"),
        dialog("table menu", "Choose", [ESCAPE], "Back to the game"),
        dialog("conceding", "ConcedeDialog", [ESCAPE, Pick("Concede")], "Concede this game"),
        dialog("quitting a game", "LeaveDialog", ["q"], "Leave this game"),
        *more,
        screen("a game's end", "", CONCEDE, WON, leave=()),
        Stop("result", "wait", "ResultScreen", [Await("Game over")], "Game over", leave=()),
        dialog("next game", "ChangeTableDialog", [Pick("Change the game")], "─ The next game"),
    ]


def gobbit(acts: Sequence[Act]) -> Stop:
    rules = dialog("rules at Gobb'It", "Read", ["?"], "─ Rules of Gobb'It")
    return screen(
        "Gobb'It", "LiveScreen", acts, "Gorilla kills all", rules, leave=["q", Pick("Leave(?! this)")]
    )


SOLO = Tour(
    TITLE,
    "TitleScreen",
    [
        settings(),
        *LEARNING,
        screen("profile", "ProfileScreen", [Pick("Your profile")], "Head to head|No finished game"),
        PAST_GAMES,
        *PUZZLES,
        dialog("new table", "NewTableDialog", ["1"], "─ New table"),
        screen(
            "CuBirds",
            "LiveScreen",
            ["1", Await("─ New table"), ENTER],
            YOUR_TURN,
            *at_cubirds(
                [],
                dialog("pause", "PauseDialog", ["p"], "─ Paused"),
                Stop("hint", "work", "", ["h"], "play the hint"),
            ),
            screen("rematch", "", [Pick("Play again")], DEALT, leave=()),
            dialog("score", "ScoreDialog", [ESCAPE, Pick("The evening's score")], "▶ OK"),
            leave=["q", Pick("Leave(?! this)")],
        ),
        gobbit(["2", Await("─ New table"), ENTER]),
        screen(
            "deal of the day",
            "LiveScreen",
            [Pick("Deal of the day")],
            YOUR_TURN,
            screen("the day's game's end", "", CONCEDE, WON, leave=()),
            Stop("the day's ending", "wait", "DailyEndingDialog", [Await("Copy the")], "Copy the", leave=()),
            leave=[ESCAPE, Await("Game over"), "q"],
        ),
    ],
)

_ORGANISING = dialog(
    "organiser",
    "SheetDialog OrganiserSheet",
    ["t", "Boo", ENTER, ESCAPE, partner.reports, Await("1 report"), Pick("Run the club")],
    "─ Run the club",
    dialog(
        "members",
        "MembersSheet",
        [Pick("Members")],
        r"\d members?\.",
        dialog("finding a member", "Ask", [ENTER], "or a part of one"),
        dialog(
            "a member",
            "MemberSheet",
            [Pick("Bob")],
            "Free the name",
            dialog("confirming", "_Choice", [Pick("They have lost")], "Give me the code"),
            dialog("recovery code", "Shown", [Pick("They have lost"), Pick("Give me")], "─ A code for"),
        ),
    ),
    dialog(
        "reports",
        "ReportsSheet",
        [Pick("Reports")],
        r"─ Reports[\s\S]*▶ Player",
        dialog("a report", "organiser.ReportSheet", [ENTER], "Close the report"),
    ),
    dialog("mutes and bans", "RestrictionsSheet", [Pick("Mutes and bans")], "Nobody is muted"),
    dialog(
        "results to strike", "ResultsSheet", [Pick("Strike a result")], "latest rated games|No rated game"
    ),
    dialog("organisers' log", "Read", [Pick("What organisers")], "─ What organisers have done"),
)
_DEVICES = dialog(
    "devices",
    "DevicesDialog",
    [CLUB, Pick("Your devices")],
    "this one",
    dialog("link code", "LinkCodeDialog", [Pick("Link another")], "It works once"),
    dialog("return code", "ReturnCodeDialog PersonalLinkDialog", [Pick("Get a ")], "Keep it secret"),
)
_LADDER = screen(
    "ladder",
    "LadderScreen",
    ["l"],
    r"(?s)provisional rating(.*(rating games|Nobody)){2}",
    screen("own profile", "ProfileScreen", ["p"], "Head to head|No finished game"),
    screen("month's ladder", "", ["s"], "The ladder · this month", leave=()),
)
_SEAT = dialog("a seat", "SeatDialog", [ENTER], "─ Seat 1")
_TABLE = screen(
    "waiting room",
    "WaitingScreen",
    [Pick("Open a table"), Await("─ New table"), ENTER],
    "─ What next",
    screen("invitation", "InviteScreen", ["i"], "Invite friends to"),
    screen("a friend sits down", "", [partner.sits_down], "Start with 2 players", leave=()),
    dialog("seats", "SeatsDialog", [Pick("Seats")], "─ Seats", _SEAT),
    dialog("swapping seats", "ActionDialog", ["2", Pick("Swap with")], "─ Swap with"),
    screen(
        "CuBirds",
        "LiveScreen",
        [Pick("Start with 2")],
        DEALT,
        *at_cubirds(
            [partner.moves],
            dialog("calling off", "CallOffDialog", [ESCAPE, Pick("Call the game")], "Call this game"),
        ),
        leave=(),
    ),
    leave=[partner.leaves, "q"],
)
_WATCHING = screen(
    "watching",
    "LiveScreen",
    [partner.plays_a_bot, Await("CuBirds +Bob"), RIGHT, Pick(r"[A-Z]+ +CuBirds +Bob")],
    "1 watching",
    dialog("joining a game", "JoinDialog", [ENTER], "Join this game"),
    leave=["q"],
)
_CHAT = screen(
    "lobby chat",
    "",
    [partner.talks, Await("Anyone for"), "t"],
    "Enter  send",
    dialog(
        "mutes",
        "MutesDialog",
        [TAB],
        "─ Mute ",
        dialog("reporting a line", "report.ReportSheet", [Pick("Report a line")], "with the lines around it"),
    ),
)
_OCCASIONS = Pick("Daily deal, club nights")

HOSTED = Tour(
    LOBBY,
    "LobbyScreen",
    [
        settings(dialog("a taken name", "_IsThatYou", ["Bob", ENTER], "Yes, that is me")),
        *LEARNING,
        dialog("code", "AskCode", [Pick("Enter a code")], "Type a table's code"),
        screen(
            "people",
            "",
            [LEFT],
            "I  invite",
            dialog("a person", "Choose", [ENTER], "See their profile"),
            leave=[RIGHT],
        ),
        _CHAT,
        _LADDER,
        _DEVICES,
        dialog("days off", "AwaySheet", [CLUB, Pick("Days off")], "Take days off"),
        _ORGANISING,
        PAST_GAMES,
        *PUZZLES,
        dialog("new table", "NewTableDialog", [Pick("Open a table")], "─ New table"),
        _TABLE,
        gobbit([Pick("Quick play: Gobb'It"), Pick("Fill with bots")]),
        screen(
            "a night",
            "NightScreen NightSheet",
            [partner.opens_a_night, Pick("Join Friday")],
            "Take my name off",
            screen("a night's invitation", "_QrSheet", [Pick("Invite friends")], "camera opens it"),
        ),
        _WATCHING,
        dialog(
            "opening a night",
            "OpenNightSheet",
            [_OCCASIONS, Pick("Open a club night")],
            "A tournament that runs itself: each",
        ),
        dialog("daily board", "DailySheet", [_OCCASIONS, Pick("Deal of the day")], "The next deal is in"),
    ],
)
