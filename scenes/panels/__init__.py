"""Pieces of picture that several lessons share. matplotlib is imported only when one is drawn."""
