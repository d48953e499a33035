"""Gobb'It on screen."""
