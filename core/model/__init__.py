"""A linear model as the textbook has it: its terms, its rows, and its cost."""
