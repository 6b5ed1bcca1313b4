"""One generator per algorithm. They know nothing of display or language."""
