"""Building SlopeLab for people who have no Python. `scripts/package` starts it."""
