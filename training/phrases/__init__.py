"""The phrase table: extraction from aligned pairs, scoring and pruning."""
