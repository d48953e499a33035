"""The child process that runs the app for a visitor who has only a terminal, whichever door they came by."""
