"""The algorithms as lessons 01-07 build them: one node at a time, numeric features, classes.

``core`` is the one file to read. It trusts its input. ``training`` checks a user's table and
``inputs`` the options. ``splits``, ``features``, ``growth`` and ``bagging`` join them to the core
as the public functions.
"""
