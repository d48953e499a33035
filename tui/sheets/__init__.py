"""Menus that talk with a host. Each is written once, and both the app and plain mode show it."""
