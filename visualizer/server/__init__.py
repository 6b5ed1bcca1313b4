"""Serves the lessons with Voila."""
