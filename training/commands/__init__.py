"""The training package's commands."""
