"""From settings to seatings, jobs, workers and a result."""
