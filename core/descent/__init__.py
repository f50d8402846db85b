"""Gradient descent: the solver, its optimisers, runs and their verdicts."""
