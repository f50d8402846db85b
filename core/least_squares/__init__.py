"""The exact fit, and every shortcut that a quadratic cost allows."""
