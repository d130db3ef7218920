"""What goes into a paper: one compact table, and each chart as a file."""
