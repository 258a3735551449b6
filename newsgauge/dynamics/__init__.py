"""Novelty, change points and the live alert rule. Arrays in, results out."""

# Days of headlines that a new source needs before it can raise an alert.
HISTORY_NEEDED = 17
# The latest days of a source, to which its change points are fitted.
FITTED_DAYS = 240
