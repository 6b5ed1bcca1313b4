"""The check that every lesson goes through. `visualizer.check` is its public name."""
