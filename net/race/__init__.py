"""Gobb'It in real time: who was quicker, as if everyone sat at one table. Times are in milliseconds."""
