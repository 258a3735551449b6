"""A simulated newsroom with known answers, for the demo and for tests."""
