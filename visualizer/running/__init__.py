"""From what the user asked for to the states of a run."""
