"""From judged corrections to suggestions: their kind, their reason and their character edits."""
