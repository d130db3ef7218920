"""Tokens, dollars and latency: what requests have cost, and what more would."""
