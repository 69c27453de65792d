"""`gec-lsp unknown-words`: the words that are in no dictionary, as the lines of a dictionary."""

from argparse import Namespace
from collections import Counter, defaultdict

from gec_lsp.checking.vocabulary import unknown_words
from gec_lsp.cli.documents import Documents
from gec_lsp.cli.jobs import load_checker, read_sentences
from gec_lsp.cli.terminal import counted
from gec_lsp.prose import DocumentError


def run(arguments: Namespace) -> int:
    documents, checker = Documents(arguments), load_checker(arguments.model, arguments.device)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for job in documents.jobs():
        try:
            sentences, unread = read_sentences(checker, job, text := job.read())
        except DocumentError as error:
            documents.omissions.unreadable(job.name, error)
            continue
        documents.omissions.within(job.name, text, unread, len(sentences))
        for sentence in sentences:
            for remark in unknown_words(sentence, job.options.dictionary, checker.reader.knows):
                word = remark.span.of(sentence.text)
                spellings[word.lower()][word] += 1
    listed = [key for key, uses in spellings.items() if uses.total() >= arguments.min_count]
    for key in sorted(listed, key=lambda key: (-spellings[key].total(), key)):
        ((word, _),), uses = spellings[key].most_common(1), spellings[key].total()
        # As a comment, so that seeding a dictionary does not make a typo right.
        typo = checker.reader.is_frequent_misspelling(word)
        print(f"# {word}  # {uses}, probably misspelled" if typo else f"{word}  # {uses}")
    return documents.close(f"Found {counted(len(listed), 'unknown word')}.")
