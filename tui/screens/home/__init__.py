"""Away from a table: the menu, the lobby, and the ways from them to a game."""
