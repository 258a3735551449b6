"""Timings and accuracy beside peers; `make bench` runs them."""
