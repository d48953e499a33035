"""The parts of train_cubirds.py."""
