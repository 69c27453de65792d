"""Each model's file format and arithmetic, and the bundle that holds them."""
