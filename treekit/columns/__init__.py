"""Layer 6: turns what a user passes in into arrays, by fixed rules.

It refuses only what would be silently lost or has two readings. A refusal is monotone: a table
that passes also passes with any of its rows left out. docs/tables.md has the three exceptions.
Guesses that need the whole file are in ``treekit.inspection``.
"""
