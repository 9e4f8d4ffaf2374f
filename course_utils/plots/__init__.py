"""Matplotlib figures, all in one palette."""
