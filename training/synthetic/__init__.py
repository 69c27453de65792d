"""Synthetic errors: edited text, corrupted in the ways that writers err."""
