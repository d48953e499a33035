"""Palettes and card art, as data."""

DEFAULT_THEME = "felt"
