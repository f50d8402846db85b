"""The fit plot: y against one x, or against the fitted values."""
