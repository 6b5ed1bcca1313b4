"""A run as a file: a page, a film, a picture, a handout, a worksheet or a table."""
