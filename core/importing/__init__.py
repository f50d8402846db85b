"""A file or a paste into a grid, and a grid into a table."""
