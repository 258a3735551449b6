"""Jobs that bring stored results up to date."""
