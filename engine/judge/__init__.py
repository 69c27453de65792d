"""Decides what is shown: the evidence for a correction, its confidence, and the vetoes."""
