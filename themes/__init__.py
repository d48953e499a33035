"""Palettes and card art, as data."""
