"""The web door: a page that is a terminal for the same app, and the socket between them."""
