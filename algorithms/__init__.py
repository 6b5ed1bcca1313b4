"""One generator per algorithm. Each reads like the textbook and knows nothing of display or language."""
