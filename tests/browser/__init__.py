"""A package, so that the browsers close before other tests need the event loop."""
