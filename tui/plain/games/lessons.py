"""The first lessons. They play the tutorials' own records, in words for someone who cannot see the table."""

from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.moves import Lay
from cardtable.tui.plain.games.cubirds_words import as_typed
from cardtable.tui.plain.games.game import usual_cap
from cardtable.tui.plain.vocabulary import word
from cardtable.tui.words import _
from cardtable.tui.words.cubirds.lesson import tutorial as cubirds_tutorial
from cardtable.tui.words.gobbit.lesson import tutorial as gobbit_tutorial
from cardtable.tui.words.lessons import Lesson, Step


def cubirds_lesson() -> Lesson:
    steps = [
        Step(
            _(
                "CuBirds has four rows of birds, read from left to right. You capture birds from them, and "
                "turn sets into your collection. Type {rows} or {hand} to hear those again."
            )
        ),
        Step(
            _(
                "You win by collecting 7 different species, or 3 birds each of 2 species. You have 2 owls "
                "and a flamingo so far. Type {scores} to hear the collections."
            )
        ),
        Step(
            _(
                "Lay a bird at the end of a row, and you capture all that lies between it and its own kind. "
                "Choose your duck, then the left of row 1, to take the owls."
            ),
            yours=True,
        ),
        Step(
            _(
                "You hold 3 owls. Three make a small flock, which collects one bird; four would make a big "
                "flock, which collects two. Flock them."
            ),
            yours=True,
        ),
        Step(_("Three owls in your collection: half of a win. Bix had only one card left."), watch=1),
        Step(
            _(
                "A turn that ends with an empty hand ends the round. Every hand is discarded, all get 8 new "
                "cards, and that player goes again."
            ),
            watch=2,
        ),
        Step(
            _("Sometimes it pays to capture nothing. You can also type a move whole. Type: {move}."),
            yours=True,
        ),
        Step(_("When you capture nothing, you may draw two cards. Draw them."), yours=True),
        Step(
            _(
                "Two flamingos make a small flock, but you need to collect two more, and that takes a big "
                "flock of three. Do not flock yet."
            ),
            yours=True,
        ),
        Step(
            _("There is a flamingo in row 3, just beside a toucan. Can you capture it?"), watch=1, yours=True
        ),
        Step(_("Three flamingos make a big flock. Flock them!"), yours=True),
        Step(
            _(
                "You win, with 3 owls and 3 flamingos. That is the whole game! Against bots, {hint} "
                "suggests a move."
            )
        ),
    ]
    commands = {command: word(command) for command in ("rows", "hand", "scores", "hint")}
    move = as_typed(Lay(Species.PARROT, 1, "left"))
    steps = [step._replace(text=step.text.format(move=move, **commands)) for step in steps]
    return cubirds_tutorial(usual_cap)._replace(steps=steps)


def gobbit_lesson() -> Lesson:
    steps = [
        Step(
            _(
                "In Gobb'It players flip cards in turn, and you are the animal on your own pile. Yours are "
                "flipped for you. This lesson has no clock. Type {piles} to hear the cards again."
            )
        ),
        Step(
            _("You are a red chameleon, and eat red mouchtiks. There is one on pile 2: slap it."),
            watch=3,
            yours=True,
        ),
        Step(
            _("Now you are a snake, and eat chameleons of your own colour. Slap your prey."),
            watch=2,
            yours=True,
        ),
        Step(
            _("You can be prey too. A hunter of your colour is on the table: defend with Space."),
            watch=2,
            yours=True,
        ),
        Step(
            _("A gorilla kills any other animal, and sends its pile to the cemetery. Slap pile 1."),
            watch=3,
            yours=True,
        ),
        Step(
            _(
                "Once there is a cemetery, listen for mouchtiks. They now show all three colours: call "
                "Gobb'it with 0."
            ),
            watch=3,
            yours=True,
        ),
        Step(
            _(
                "The quickest takes the slowest player's pile. A wrong slap sends yours to the cemetery, "
                "and a missed chance costs nothing. The last player with cards wins the round."
            )
        ),
    ]
    steps = [step._replace(text=step.text.format(piles=word("piles"))) for step in steps]
    return gobbit_tutorial(usual_cap)._replace(steps=steps)
