"""How a command gives up."""


class CommandError(Exception):
    """Printed as one line, with exit status 1."""


def one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
