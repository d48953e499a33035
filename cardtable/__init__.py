"""CuBirds and Gobb'It in the terminal."""

__version__ = "1.0.0"
