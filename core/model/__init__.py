"""The mathematics: terms, the exact fit, gradient descent and statistics."""
