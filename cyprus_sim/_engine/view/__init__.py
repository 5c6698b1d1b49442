"""What one seat may see of a table. Each class here runs both as Python and compiled."""
