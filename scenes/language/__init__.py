"""Words, numbers and arithmetic in the reader's language."""
