"""The cost as a landscape over the coefficients: its contours, its bowl and its profile."""
