"""Feature weights by MERT, and confidence by calibration."""
