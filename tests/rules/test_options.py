import pickle
from dataclasses import replace
from enum import Enum
from typing import Annotated

from msgspec import Meta, Struct

from cardtable.bots import ROSTERS
from cardtable.rules import GAMES
from cardtable.rules.options import options_of


def offered(options):
    return {option.name: (option.default, option.choices) for option in options}


def test_the_games_declare_what_a_dialog_offers():
    assert offered(GAMES["cubirds"].options) == {"lay": ("one", ("one", "all"))}
    assert offered(GAMES["gobbit"].options) == {
        "expert": (False, (False, True)),
        "circle": (False, (False, True)),
        "target": (12, (1, 12)),
    }


def test_a_plain_struct_is_declaration_enough():
    class Suit(Enum):
        RED = "red"
        BLACK = "black"

    class Options(Struct):
        jokers: Annotated[int, Meta(ge=0, le=2)] = 1
        points: Annotated[int, Meta(ge=10, le=500)] = 50
        trumps: Suit = Suit.BLACK
        rounds: int = 3

    assert offered(options_of(Options)) == {
        "jokers": (1, (0, 1, 2)),
        "points": (50, (10, 50, 500)),
        "trumps": ("black", ("red", "black")),
        "rounds": (3, (3,)),
    }


def test_a_game_with_no_title_goes_by_its_name():
    assert replace(GAMES["cubirds"], name="snap", title="").title == "Snap"


def test_games_and_rosters_are_pickled_by_name():
    for definition in (*GAMES.values(), *ROSTERS.values()):
        assert pickle.loads(pickle.dumps(definition)) is definition
