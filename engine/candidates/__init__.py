"""What might replace a span of the source."""
