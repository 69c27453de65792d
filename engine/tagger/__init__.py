"""The tagger: from a sentence to the odds of each edit."""
