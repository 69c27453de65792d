from stub_corrector import StubCorrector

from gec_lsp.checking.checker import CheckOptions
from gec_lsp.server.sentence_queue import FIRST_SENTENCES, History, SentenceQueue

LONG = "".join(f"This is sentence number {n} of the text.\n\n" for n in range(300))


class Recorder(StubCorrector):
    def __init__(self):
        self.checked = []

    def check(self, passage, **settings):
        self.checked.append(passage.text)
        return []


def first_checked(history, corrector, text):
    """Works until the first publication, and returns what was checked for it."""
    corrector.checked.clear()
    queue = SentenceQueue(history, corrector, text, "plaintext", CheckOptions())
    while not queue.is_ready_to_publish:
        queue.check_some()
    queue.note_published()
    return corrector.checked


def test_an_edit_goes_before_the_rest_of_an_unfinished_document():
    history, corrector = History(), Recorder()
    assert len(first_checked(history, corrector, LONG)) == FIRST_SENTENCES
    assert first_checked(history, corrector, LONG + "Here is a new one.") == ["Here is a new one."]


def test_the_cache_of_a_short_document_stays_small():
    history, corrector = History(), Recorder()
    for number in range(1000):
        first_checked(history, corrector, f"This is draft {number}.")
    assert first_checked(history, corrector, "This is draft 990.") == []
    assert first_checked(history, corrector, "This is draft 1.") == ["This is draft 1."]
