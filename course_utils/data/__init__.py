"""Bundled tables, and the tables that users bring."""
