"""Trees that are added one at a time, each to correct the ones before it."""
