"""The table: its cells, its edits, and the files it comes from and goes to."""
