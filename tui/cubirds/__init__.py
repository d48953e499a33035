"""CuBirds on screen."""
