"""Tells which kind of error a correction mends. A wrong reason is worse than none."""
