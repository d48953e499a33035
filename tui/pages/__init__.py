"""The screens and dialogs around the games."""
