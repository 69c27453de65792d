"""What is known about single words. Every step of the pipeline consults it."""
