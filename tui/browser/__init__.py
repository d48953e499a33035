"""The app in a web page: what it tells the page, beyond what it would tell a terminal."""
