"""One game told to one seat: private offers, races and calls."""
