"""A game in progress, and the directors that keep it moving."""
