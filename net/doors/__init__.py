"""The ways in. A door proves who a visitor is, measures their round trip and moves bytes."""
