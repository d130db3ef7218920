"""All that depends on Inspect's private names and files, or that changes one of its objects.

No other package imports a private module of Inspect's. Each use here has a test, and raises if
Inspect has changed, because a guard that lapses in silence gives wrong figures.
"""
