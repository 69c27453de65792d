"""Corpora: their list, their file formats, and their preparation for the models."""
