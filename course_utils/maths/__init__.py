"""Neighbors, votes, sweeps and simulation."""
