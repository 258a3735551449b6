"""Good, neutral or bad news: one interface, with every model behind it."""
