"""The nutrition label, one file per line."""
