"""What can be said of an exact fit: tests, intervals, predictions and diagnostics."""
