import random

import pytest

from training.collecting.corrections import corrections, is_correction

CORRECTIONS = [
    ("The server recieves a request.", "The server receives a request."),
    ("Copy it form the old disk.", "Copy it from the old disk."),
    ("Each worker have a queue.", "Each worker has a queue."),
    ("Open terminal in that folder.", "Open a terminal in that folder."),
    ("It depends of the size.", "It depends on the size."),
    ("You can restart restart the job.", "You can restart the job."),
    ("If it fails try again.", "If it fails, try again."),
    ("Please setup the printer.", "Please set up the printer."),
    ("It dont need a password.", "It doesn't need a password."),
    ("The tool runs on linux.", "The tool runs on Linux."),
    ("It writes always a log.", "It always writes a log."),
    ("Several user share `a.txt` now.", "Several users share `a.txt` now."),
]
OTHER_CHANGES = [
    ("Wait for 30 seconds.", "Wait for 60 seconds."),
    ("Run `make all` first.", "Run `make al` first."),
    ("Push to the master branch.", "Push to the main branch."),
    ("The cache is shared.", "The cache is not shared."),
    ("The cache is shared.", "The cache isn't shared."),
    ("The call is now safe.", "The call is not safe."),
    ("This option is supported.", "This option is unsupported."),
    ("You can enable the log.", "You can disable the log."),
    ("Clients should retry.", "Clients must retry."),
    ("Run it before the build.", "Run it after the build."),
    ("It copies files to disks.", "It copies disks to files."),
    ("It keeps a log.", "It keeps a log of every request."),
    ("Getting Started With Queues", "Getting started with queues"),
    ("Restart the server", "Restart the server."),
    ("Call getUser to begin.", "Call getUsers to begin."),
]


@pytest.mark.parametrize(("source", "target"), CORRECTIONS)
def test_a_change_of_form_is_a_correction(source, target):
    assert is_correction(source, target)


@pytest.mark.parametrize(("source", "target"), OTHER_CHANGES)
def test_a_change_of_content_or_layout_is_none(source, target):
    assert not is_correction(source, target)


@pytest.mark.parametrize("seed", range(20))
def test_corrections_are_found_wherever_their_sentences_move(seed):
    chance = random.Random(seed)
    made, untouched = chance.sample(CORRECTIONS, 4), [source for source, _ in OTHER_CHANGES]
    before, after = ([*side, *untouched] for side in zip(*made, strict=True))
    chance.shuffle(before)
    chance.shuffle(after)
    assert sorted(corrections(before, after)) == sorted(made)
    assert list(corrections(before, before[::-1])) == []
