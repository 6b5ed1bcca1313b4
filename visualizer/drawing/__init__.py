"""From the states of a run to pictures and recordings."""
