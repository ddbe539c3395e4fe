"""Measurements, run by `make bench`. docs/performance.md holds the figures and their method."""
