"""A bot that was written for the arena, at a host's table: `cardtable bot`."""
