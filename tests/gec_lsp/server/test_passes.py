from gec_lsp.checking.checker import CheckOptions
from gec_lsp.server.passes import FIRST_SENTENCES, History, Pass

LONG = "".join(f"This is sentence number {n} of the text.\n\n" for n in range(300))


class Recorder:
    def __init__(self):
        self.checked = []

    def unfamiliar_words(self, text):
        return []

    def knows(self, word):
        return True

    def check_passages(self, passages, **options):
        self.checked += (each.text for each in passages)
        return [[] for _ in passages]


def present(history, corrector, text):
    """Works until the first publication, and returns what was checked for it."""
    corrector.checked.clear()
    work = Pass(history, corrector, text, "plaintext", CheckOptions())
    while not work.is_presentable:
        work.work()
    work.note_published()
    return corrector.checked


def test_an_edit_goes_before_the_rest_of_an_unfinished_document():
    history, corrector = History(), Recorder()
    assert len(present(history, corrector, LONG)) == FIRST_SENTENCES
    assert present(history, corrector, LONG + "Here is a new one.") == ["Here is a new one."]


def test_the_cache_of_a_short_document_stays_small():
    history, corrector = History(), Recorder()
    for number in range(1000):
        present(history, corrector, f"This is draft {number}.")
    assert present(history, corrector, "This is draft 990.") == []
    assert present(history, corrector, "This is draft 1.") == ["This is draft 1."]
