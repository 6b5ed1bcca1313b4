"""Speed, measured side by side with the usual ways in one run. See docs/performance.md."""
