"""A game in the terminal. Like any frontend, it is shown only the view and the events of its own seat."""
