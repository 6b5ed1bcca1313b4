"""The live page: the player as an anywidget, and the settings as ipywidgets."""
