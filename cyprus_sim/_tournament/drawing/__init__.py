"""The plots of a tournament."""
