"""Times SlopeLab beside its peers. Run `python -m benchmarks`."""
