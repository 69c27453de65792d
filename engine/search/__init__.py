"""The decoder and its lattice."""
