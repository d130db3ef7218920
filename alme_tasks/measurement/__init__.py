"""What is measured: outcomes, measures, task families, and the record of a run's setup."""
