"""A game in the terminal. Like any frontend, it is shown only the view of its own seat."""
