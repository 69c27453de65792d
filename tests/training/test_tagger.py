import json
import os
import re
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

import training
from engine import Corrector, Register
from engine.bundle.manifest import LEXICON, TAGGER, open_bundle, sha256_of
from engine.devices import NumpyDevice, TorchDevice
from engine.lexicon.entries import Lexicon
from engine.tagger.clues import Clue, clue_id
from engine.tagger.model import Tagger
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.tokens import cased_key, tokenise
from training.data.cased import Marked, marked, read_marked, read_shard, write_shard
from training.errors import TrainingError
from training.profiles import read_profile
from training.stages import read_record
from training.tagger.fine_tuning import OnePass, PaddedRows
from training.tagger.graph import Pools
from training.tagger.network import TaggerNetwork
from training.tagger.objective import Tagging, _losses
from training.tagger.pools import CLUE, Coding, encode
from training.tagger.pruning import narrow
from training.tagger.restoring import restore_tagger, retagged
from training.tagger.settings import Phase
from training.tagger.vocabularies import TAGS, TOKENISER, subword_vocabulary

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
PHASE = Phase({"pairs": 1}, "given", 1.0, 500, 0.0, 7)
TEXTS = ["She have a aple.", "", "Run `make` before you commits, José’s note says.", "go " * 200]


@pytest.fixture(scope="module")
def stage(tagged_model, tiny_model):
    """Call it with a stage's name for its outputs, oldest first."""
    cache = tiny_model.parent / "cache"
    return lambda name: sorted(cache.glob(f"{name}-*"), key=os.path.getmtime)


@pytest.fixture(scope="module")
def coding(stage, tagged_model):
    return Coding(
        stage("subword_vocabulary")[0], stage("tag_vocabulary")[0], tagged_model / LEXICON
    )


def batch_of(sentences, coding):
    return PaddedRows(encode(sentences, coding, False), 1)[torch.arange(len(sentences))]


def tagger_on(device, bundle):
    files = open_bundle(bundle)[1]
    return Tagger(files, Lexicon(files[LEXICON]), device)


@pytest.mark.parametrize(
    ("source", "target", "edits"),
    [
        ("He go home .", "He goes home .", [(1, 2, ("goes",))]),
        ("Cat sat .", "The cat sat .", [(0, 0, ("the",))]),
        ("in paris", "in Paris", [(1, 2, ("Paris",))]),
        ("a Big one", "a big one", [(1, 2, ("big",))]),
        ("a data base", "a database", [(1, 3, ("database",))]),
        ("It ends ( here", "It ends here .", []),
    ],
)
def test_a_pair_becomes_edits_that_a_fix_could_make(source, target, edits, tmp_path):
    sentence = marked(source.split(), target.split())
    assert sentence.edits == edits
    write_shard(tmp_path / "shard", [sentence])
    assert list(read_shard(tmp_path / "shard")) == [sentence._replace(optional=[])]


def test_only_a_words_first_subword_is_tagged(coding):
    edits = [TokenEdit(1, 1, ("the",)), TokenEdit(2, 3, ())]
    table = encode([Marked(["Open", "xylophones", "a", "."], edits)], coding, real=True).table
    names, first_gap = coding.tag_names(), coding.tag_names().index("+")
    tagged = [(names[token], names[first_gap + gap]) for _, token, gap, *_ in table if token >= 0]
    assert tagged == [("keep", "+"), ("keep", "+the"), ("delete", "+"), ("keep", "+")]
    assert len(table) > 8


def test_pruning_leaves_common_words_split_as_before(tagger_profile, tmp_path):
    words = ["The", "station", "is", "open", "."]
    write_shard(tmp_path / "0.tsv", [Marked(words)])
    subword_vocabulary(tmp_path, str(tagger_profile.parent), [tmp_path], 400)
    whole, pruned = (
        Tokenizer.from_file(str(f / TOKENISER)) for f in (tagger_profile.parent, tmp_path)
    )
    assert pruned.get_vocab_size() < 300
    assert (
        pruned.encode(" The station is open.").tokens == whole.encode("The station is open.").tokens
    )
    assert pruned.decode(pruned.encode(" zü").ids).replace(" ", "") == "ĠzÃ¼"


def test_a_pass_takes_each_sentence_once_in_batches_of_like_length():
    lengths = np.random.default_rng(0).integers(3, 60, 2000)
    plan = OnePass(PHASE, lengths)
    batches = plan.batches(len(lengths), 0)
    assert sorted(np.concatenate(batches)) == list(range(len(lengths)))
    assert max(lengths[batch].sum() for batch in batches) < 560
    assert sum(len(batch) * lengths[batch].max() for batch in batches) < 1.02 * lengths.sum()
    assert plan.rate(0, 0) < 0.1 > plan.rate(0, 0.99) > 0
    assert plan.rate(0, 0.06) == pytest.approx(1)


def test_one_phase_can_hold_its_rate_for_the_next_to_lower():
    holding, lowering = (
        OnePass(replace(PHASE, **{key: False}), np.array([])) for key in ("decays", "warms_up")
    )
    assert [holding.rate(0, done) for done in (0, 0.5, 1)] == [0.01, 1, 1]
    assert [lowering.rate(0, done) for done in (0, 0.5, 1)] == [1, 0.5, 0]


def test_a_corpus_of_pairs_can_have_passes_of_its_own():
    pools = SimpleNamespace(parts={"pairs": {"essays": Path("e"), "docs": Path("d")}}.get)
    phase = replace(PHASE, passes_of={"docs": 0.5})
    assert Pools.passes(pools, phase) == [(Path("e"), 1), (Path("d"), 0.5)]


@pytest.mark.parametrize(("real", "lengths"), [(True, [5]), (False, [4, 5, 6])])
def test_only_real_pairs_are_left_out_for_having_no_correction(coding, real, lengths):
    sentences = [Marked(["the"] * 2), Marked(["the"] * 3, [TokenEdit(1, 2, ())])]
    kept = encode([*sentences, Marked(["the"] * 4)], coding, real).without_unchanged_pairs()
    assert kept.lengths.tolist() == lengths
    assert len(kept.table) == sum(lengths)


@pytest.mark.parametrize(("share", "lengths"), [(0.0, [5]), (1.0, [4, 5])])
def test_only_sentences_that_need_no_edit_are_thinned_out(coding, share, lengths):
    sentences = [Marked(["the"] * 2), Marked(["the"] * 3, [TokenEdit(1, 2, ())])]
    kept = encode(sentences, coding, False).with_fewer_clean(share, np.random.default_rng(0))
    assert kept.lengths.tolist() == lengths


def test_an_overlooked_error_costs_little_and_a_marked_one_costs_as_much_as_ever():
    sure_of_an_edit = torch.tensor([[[0.0, 20.0, 0.0]] * 2])
    given = torch.tensor([[0, 2]])
    losses = _losses([sure_of_an_edit] * 2, [given] * 2, torch.full((1, 2), 0.25), [1, 1])
    assert (losses[0] / 2).tolist() == pytest.approx([-np.log(0.25), 20], abs=1e-4)


def test_a_first_model_completes_only_the_untouched_words_of_real_pairs(coding, stage):
    network, guide = (TaggerNetwork.load(stage("fine_tune")[0], coding) for _ in range(2))
    delete = coding.tag_names().index("delete")
    guide.head.bias.data[delete] = 99
    words, edit = ["the"] * 8, TokenEdit(0, 1, ("a",))
    tables = [encode([Marked(words, [edit])], coding, real).table for real in (True, False)]
    tagging = Tagging(network, guide, replace(PHASE, labels="completed"))
    targets, _ = tagging._targets(torch.from_numpy(np.stack(tables)))
    real, synthetic = targets.argmax(-1)[:, 2:-1].tolist()
    assert real == [0, 0, *[delete] * 5]
    assert synthetic == [0] * 7


def test_an_optional_edit_is_neither_learned_nor_unlearned(coding, stage):
    network = TaggerNetwork.load(stage("fine_tune")[0], coding)
    words, article = ["Open", "door", "."], TokenEdit(1, 1, ("the",))
    optional, needless = (
        Tagging(network, None, PHASE).development_losses(batch_of([sentence], coding))
        for sentence in (Marked(words, optional=[article]), Marked(words))
    )
    at_gap = network(batch_of([Marked(words)], coding))[1][0].log_softmax(-1)[:, 0]
    word = np.flatnonzero(batch_of([Marked(words)], coding)[0, :, 1] >= 0)[1]
    assert (needless - optional).item() == pytest.approx(-at_gap[word].item() / 3, abs=1e-5)


def test_the_tagger_reads_the_register_and_the_lexicons_clues(coding):
    words = ["a", "apple", "in", "london", "gardne"]
    prose, comment = (
        table[table[:, 1] >= 0, CLUE].tolist()
        for register in (Register.PROSE, Register.COMMENT)
        for table in [encode([Marked(words, (), register)], coding, False).table]
    )
    assert prose == [Clue.WRONG_ARTICLE, Clue.NONE, Clue.NONE, Clue.LACKS_CAPITALS, Clue.UNKNOWN]
    assert comment == [clue_id(Register.COMMENT, clue) for clue in prose]


def test_a_narrowed_layer_does_nearly_the_same_work(coding, stage):
    network = TaggerNetwork.load(stage("fine_tune")[1], coding)
    batch = batch_of(list(read_marked(stage("synthetic_errors")[:1]))[::40], coding)
    before = network(batch)[0].detach()
    narrow(network, [60], [batch])
    assert network.layers[0].intermediate.dense.out_features == 60
    assert (network(batch)[0] - before).abs().mean() < 0.05 * before.std()


def test_an_exported_tagger_is_restored_up_to_rounding(tagged_model, coding, stage, tmp_path):
    restore_tagger(tmp_path, open_bundle(tagged_model)[1])
    batch = batch_of([Marked(["She", "ate", "a", "aple", "."], (), Register.FRAGMENT)], coding)
    trained, restored = (
        torch.cat(TaggerNetwork.load(folder, coding)(batch), -1)
        for folder in (stage("fine_tune")[2], tmp_path)
    )
    assert (trained - restored).abs().mean() < 0.03 < trained.std()


def test_a_tagger_with_new_tags_scores_its_old_ones_as_before(tagged_model, coding, tmp_path):
    restored, new = tmp_path / "restored", tmp_path / "new"
    restored.mkdir()
    new.mkdir()
    restore_tagger(restored, open_bundle(tagged_model)[1])
    old_tags = coding.tag_names()
    tags = [*old_tags[:-1], "+zebra"]
    tags.insert(3, "=zebra")
    (tmp_path / TAGS).write_text(json.dumps(tags))
    retagged(new, restored, replace(coding, tags=tmp_path))
    batch = batch_of([Marked(["She", "ate", "a", "aple", "."])], coding)
    before, after = (
        dict(zip(names, torch.cat(network(batch), -1)[0].T, strict=True))
        for names, network in (
            (old_tags, TaggerNetwork.load(restored, coding)),
            (tags, TaggerNetwork.load(new, replace(coding, tags=tmp_path))),
        )
    )
    assert all(torch.allclose(before[tag], after[tag], atol=1e-4) for tag in old_tags[:-1])
    assert (after["+zebra"] < after["+?"]).all()


def test_a_bundle_can_be_the_encoder(
    train_tagged, tagged_model, tiny_model, tagger_profile, tmp_path, capsys
):
    profile = tagger_profile.read_text().partition("[tagger]")[0]
    profile += f"""[tagger]
    encoder = {json.dumps(str(tagged_model))}
    tags = {{ suffixes = 10, replacements = 50, insertions = 15 }}
    [[tagger.phases]]
    passes = {{ synthetic = 0.1 }}
    labels = "given"
    learning_rate = 1e-4
    batch_size = 600
    dropout = 0.0
    seed = 1
    """
    (tmp_path / "p.toml").write_text(profile)
    assert train_tagged("--profile", tmp_path / "p.toml", "--until", "tagger") == 0
    stages = re.findall(r"Stage (\S+)", capsys.readouterr().err)
    assert not any(name.startswith("subword_vocabulary") for name in stages)
    record = read_record(tiny_model.parent / "cache" / stages[-1])
    assert min(record["held out"].values()) > 0.15


def test_the_export_scores_as_training_does(tagged_model, coding, stage):
    network = TaggerNetwork.load(stage("fine_tune")[2], coding)
    sentence = Sentence.of(tokenise(TEXTS[2]), register=Register.COMMENT)
    rows = batch_of(
        [Marked([cased_key(t.text) for t in sentence.tokens], (), Register.COMMENT)], coding
    )
    kinds = (logits[rows[..., 1] >= 0] for logits in network(rows))
    expected = torch.cat([logits - logits[:, :1] for logits in kinds], 1).detach().numpy()
    (odds,) = tagger_on(NumpyDevice(), tagged_model).odds([sentence])
    assert np.abs(odds.table - expected).mean() < 0.1 < expected.std()


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_torch_in_batches_tags_as_onnx_runtime_does(tagged_model, device):
    sentences = [Sentence.of(tokenise(text)) for text in TEXTS]
    found, expected = (
        tagger_on(d, tagged_model).odds(sentences) for d in (TorchDevice(device), NumpyDevice())
    )
    assert [len(odds.table) for odds in found] == list(map(len, sentences))
    differences = np.concatenate([a.table - b.table for a, b in zip(found, expected, strict=True)])
    assert np.abs(differences).mean() < 0.1


@pytest.mark.parametrize("device", ["numpy", "cpu", pytest.param("cuda", marks=needs_gpu)])
def test_each_sentence_stops_at_an_exit_by_its_own_floor(tagged_model, device):
    tagger = tagger_on(NumpyDevice() if device == "numpy" else TorchDevice(device), tagged_model)
    sentences = [Sentence.of(tokenise(text)) for text in (TEXTS[0], TEXTS[0], TEXTS[3])]
    whole, *_ = tagger.odds(sentences)
    going, *stopped = tagger.odds(sentences, [1e-6, 1 - 1e-6, 1 - 1e-6])
    assert np.array_equal(going.table, whole.table)
    assert any(going.possible)
    assert [odds.possible for odds in stopped] == [[[]] * len(s) for s in sentences[1:]]


def test_an_exit_foretells_the_last_layers_doubts(coding, stage):
    network = TaggerNetwork.load(stage("fine_tune")[2], coding)
    sentences = list(read_marked(stage("synthetic_errors")[:1]))[::40]
    batch = batch_of(sentences, coding)
    with torch.no_grad():
        (token, gap), (foretold,) = network.with_exits(batch)
    doubts, words = 1 - token.softmax(-1)[..., 0] * gap.softmax(-1)[..., 0], batch[..., 1] >= 0
    assert np.corrcoef(foretold[words].sigmoid(), doubts[words])[0, 1] > 0.5


def test_the_student_learns_from_its_teacher(tagged_model):
    phases = json.loads((tagged_model / "training.json").read_bytes())["tagger"]
    assert list(phases) == ["teacher, phase 1", "teacher, phase 2", "tagger, phase 1"]
    assert min(phases["tagger, phase 1"]["held out"].values()) > 0.15
    corrected = Corrector(tagged_model).correct("She ate a apple.", sensitivity="eager")
    assert corrected == "She ate an apple."


def test_checking_with_a_tagger_imports_no_torch(tagged_model):
    code = "import sys, engine; engine.Corrector(sys.argv[1]).check('She have a aple.');"
    code += "print(sys.modules.keys() & {'torch', 'transformers', 'onnx', 'huggingface_hub'})"
    assert (
        subprocess.check_output([sys.executable, "-c", code, tagged_model], text=True) == "set()\n"
    )


def test_a_tagger_can_be_taken_from_a_bundle(
    train_tagged, tagged_model, tiny_model, tmp_path, capsys
):
    assert train_tagged("--out", tmp_path / "new", "--tagger", tagged_model) == 0
    assert "fine_tune" not in capsys.readouterr().err
    assert all(sha256_of(tmp_path / "new" / n) == sha256_of(tagged_model / n) for n in TAGGER)
    assert "The tagger is that of" in (tmp_path / "new/MODEL_CARD.md").read_text()
    assert train_tagged("--out", tmp_path / "new", "--tagger", tiny_model) == 2
    assert "has no tagger.onnx" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('labels = "teacher"', 'labels = "given"', "only a teacher"),
        ('labels = "completed"', 'labels = "teacher"', "the teacher has no teacher"),
        ("seed = 1,", "seed = 1, overlooked = 1.0,", "below 1"),
        ("seed = 2,", "seed = 2, overlooked = 0.3,", "given labels only"),
        ("noisy =", "noisier =", "noisier"),
        ("terms =", 'without = ["luck"]\nterms =', "luck"),
    ],
)
def test_wrong_phases_are_explained(tagger_profile, tmp_path, old, new, message):
    (tmp_path / "p.toml").write_text(tagger_profile.read_text().replace(old, new))
    with pytest.raises(TrainingError, match=message):
        read_profile(str(tmp_path / "p.toml"))


def test_two_ranks_fine_tune_together(tagged_model, tagger_profile, tiny_model, tmp_path):
    old, new = "synthetic = 0.6", "synthetic = 0.7"
    (tmp_path / "p.toml").write_text(tagger_profile.read_text().replace(old, new))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    command += ["--master-addr", "127.0.0.1", "--master-port", str(port), "-m", "training.all"]
    command += [
        "--profile",
        tmp_path / "p.toml",
        "--data",
        Path(training.__file__).parent / "sample",
    ]
    command += ["--cache", tiny_model.parent / "cache", "--out", tmp_path / "two"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    subprocess.run(command, check=True, timeout=300, env=os.environ | loopback)
    record = json.loads((tmp_path / "two/training.json").read_bytes())["tagger"]["tagger, phase 1"]
    assert min(record["held out"].values()) > 0.15


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_released_graph_runs_in_torch_and_can_be_trained_further(version, tmp_path):
    bundle = Path(__file__).parents[1] / f"engine/bundle/released/format-{version}"
    sentences = [Sentence.of(tokenise(text)) for text in TEXTS[:3]]
    found, expected = (
        np.concatenate([odds.table for odds in tagger_on(device, bundle).odds(sentences)])
        for device in (TorchDevice("cpu"), NumpyDevice())
    )
    assert np.abs(found - expected).mean() < 0.1
    restore_tagger(tmp_path, open_bundle(bundle)[1])
    network = TaggerNetwork.load(tmp_path, Coding(tmp_path, tmp_path, bundle / LEXICON))
    assert sum(network.sizes) == found.shape[1]
