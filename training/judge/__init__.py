"""Fits the judge to what the serving code finds in labelled text."""
