"""The cost as a landscape over the weights: its contours, its bowl and its profile."""
