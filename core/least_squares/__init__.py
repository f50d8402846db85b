"""The exact fit, its statistics, and every shortcut that a quadratic cost allows."""
