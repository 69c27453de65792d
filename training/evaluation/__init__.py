"""Metrics: each is counts per sentence, and a score from their sum."""
