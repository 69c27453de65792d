"""The lexicon, from word lists and from usage in the text corpora."""
