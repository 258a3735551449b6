"""Novelty, change points and the live alert rule. Arrays in, results out."""

# Days of headlines that a new source needs before it can raise an alert.
HISTORY_NEEDED = 21
