"""One package per lesson, each exporting `LESSON`."""
