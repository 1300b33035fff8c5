"""The algorithms as lessons 01-07 build them: one node at a time, numeric features, classes.

``core`` is the one file to read. It trusts its input. ``inputs`` checks a user's table and options,
and ``splits``, ``features``, ``growth`` and ``bagging`` join the two as the public functions.
"""
