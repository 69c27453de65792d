"""Spans, tokens, sentences, token alignment, and rendering token edits as characters."""
