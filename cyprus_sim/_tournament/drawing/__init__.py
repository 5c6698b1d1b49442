"""Plots of summaries and tables. Importing any module here imports matplotlib."""
