"""Common and distinct topics of two streams. Arrays in, results out."""
