"""The files made from a snapshot."""
