"""Novelty, change points and the alert rule. Arrays in, results out."""
