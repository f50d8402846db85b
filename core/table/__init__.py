"""The table: its cells, what they mean, its edits, and how it is written out."""
