"""What release 0.1.0 gave and stored, which every later one must give and open, by public names alone."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "release-0.1.0"
