"""Reading and writing users' files without losing a byte."""
