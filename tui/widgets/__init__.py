"""Widgets that draw what they are shown and report clicks. They hold no rule."""
