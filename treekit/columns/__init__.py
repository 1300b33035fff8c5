"""Layer 6: turns what a user passes in into arrays, by fixed rules.

It refuses only what would be silently lost or has two readings. Every refusal is monotone: a table
that passes also passes with any of its rows left out. Guesses that need the whole file are in
``treekit.inspection``.
"""
