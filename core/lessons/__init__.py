"""The lessons in `resources/lessons`: reading them, and judging whether a step is done."""
