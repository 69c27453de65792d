"""Markup languages, with a module for each family."""
