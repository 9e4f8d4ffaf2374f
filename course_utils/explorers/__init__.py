"""Widgets whose pictures are made in Python and swapped in the browser."""
