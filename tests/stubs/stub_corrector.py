class StubCorrector:
    """Stands in for the engine's `Corrector`, and knows every word. A subclass adds `check`."""

    device = "cpu"

    def knows(self, word):
        return True

    def unfamiliar_words(self, text):
        return []

    def dialect_variants(self, word):
        return []

    def check_passages(self, passages, **settings):
        return [
            sorted(self.check(each, **settings), key=lambda suggestion: suggestion.span)
            for each in passages
        ]
