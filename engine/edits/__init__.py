"""From a lattice to suggestions: extraction, categories and confidence."""
