"""What is in the chat box. It outlives the screens of a table, so a sentence can go on through a deal."""

from dataclasses import dataclass


@dataclass
class Draft:
    text: str = ""
    cursor: int = 0
    typing: bool = False
    lingering: bool = False  # the box has the keys only because a line was just sent from it
