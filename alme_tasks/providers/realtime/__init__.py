"""`realtime/openai/NAME` and `realtime/google/NAME`: speech models behind a socket."""
