"""Builds every model of a bundle from corpora: `python -m training.all`."""
