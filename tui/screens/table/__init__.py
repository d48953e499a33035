"""At a table: before the deal, during a game, and after it."""
