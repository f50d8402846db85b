"""The controls and the results."""
