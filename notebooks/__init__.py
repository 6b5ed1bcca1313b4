"""The page that Voila serves and the notebooks that students open."""
