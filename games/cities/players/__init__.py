"""The computer players, and the advice that people are given."""
