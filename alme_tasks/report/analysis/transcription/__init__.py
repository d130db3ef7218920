"""The report on the task `transcribe`."""
