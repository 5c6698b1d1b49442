"""Speed, memory and start-up, each beside its target. Run `python -m benchmarks --help`."""
