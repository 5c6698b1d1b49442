"""Speed, memory and start-up. Run `python -m benchmarks --help`."""
