"""Every figure in the docs. Each module is run as `python -m benchmarks.NAME DATA`."""
