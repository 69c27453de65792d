import json
import re
import shutil
from pathlib import Path

import pytest

from engine import Corrector, ModelError
from engine.bundle.records import Records, write_records

FILES = ["manifest.json", "phrases.bin", "lexicon.bin", "general.kenlm", "target.kenlm"]


@pytest.fixture
def bundle(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "bundle")


def refusal(bundle):
    with pytest.raises(ModelError) as caught:
        Corrector(bundle)
    return str(caught.value)


def edit_manifest(bundle, change):
    manifest = json.loads((bundle / "manifest.json").read_bytes())
    change(manifest)
    (bundle / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:100]), "truncated|corrupt"),
        (lambda path: path.write_bytes(b"\xff" + path.read_bytes()[1:]), "corrupt"),
    ],
)
def test_damage_is_named_with_its_remedy(bundle, name, damage, cause):
    damage(bundle / name)
    assert re.match(rf"{re.escape(str(bundle / name))} is ({cause}).*Reinstall", refusal(bundle))


@pytest.mark.parametrize("part", ["format", "tokeniser"])
def test_a_newer_bundle_asks_for_an_upgrade(bundle, part):
    edit_manifest(bundle, lambda manifest: manifest.update({part: 99, "novelty": 1}))
    assert re.search(rf"manifest.json has {part} version 99.*Upgrade", refusal(bundle))


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest.pop("weights"),
        lambda manifest: manifest["files"].pop("lexicon.bin"),
        lambda manifest: manifest["weights"].update(nonsense=1),
        lambda manifest: manifest["weights"].update(lm_general="high"),
        lambda manifest: manifest["search"]["sources"].append("nonsense"),
        lambda manifest: manifest["search"].update(exit_floor=2),
        lambda manifest: manifest["thresholds"].clear(),
    ],
)
def test_an_inconsistent_manifest_is_corrupt(bundle, change):
    edit_manifest(bundle, change)
    assert "manifest.json is corrupt" in refusal(bundle)


def test_a_bundle_of_format_1_gives_what_it_gave_when_released():
    """That release built it from the sample, with the tiny profile."""
    corrector = Corrector(Path(__file__).parent / "released/format-1")
    found = corrector.check("She ate a apple. He go to work by bus. I read the the letter.")
    assert [each.fixes[0].text for each in found] == ["an", "goes", "the"]
    assert [each.confidence for each in found[:2]] == pytest.approx([0.957, 0.835], abs=0.001)


def test_a_bundle_of_format_2_gives_what_it_gave_when_released():
    """That release built it from the sample, with a tagger of one random layer."""
    (found,) = Corrector(Path(__file__).parent / "released/format-2").check("She ate a apple.")
    assert (found.fixes[0].text, found.confidence) == ("an", pytest.approx(0.999, abs=0.001))


def test_a_bundle_of_format_3_gives_what_it_gave_when_released():
    """That release built it from the sample, with a tagger of two random layers and an exit."""
    corrector = Corrector(Path(__file__).parent / "released/format-3")
    (found,) = corrector.check("She ate a apple. He go to work by bus. I read the the letter.")
    assert (found.fixes[0].text, found.confidence) == ("ate an", pytest.approx(0.999, abs=0.001))


def test_a_bundle_of_format_4_gives_what_it_gave_when_released():
    """That release built it as it did the one of format 3, with clues and a judge."""
    corrector = Corrector(Path(__file__).parent / "released/format-4")
    (found,) = corrector.check("She ate a apple. He go to work by bus. I read the the letter.")
    assert (found.fixes[0].text, found.confidence) == ("ate an", pytest.approx(0.952, abs=0.001))


def test_a_bundle_without_the_fast_checksum_is_verified_too(bundle):
    edit_manifest(bundle, lambda manifest: manifest["files"]["lexicon.bin"].pop("xxh3"))
    assert Corrector(bundle).knows("apple")
    (bundle / "lexicon.bin").write_bytes((bundle / "lexicon.bin").read_bytes()[::-1])
    assert "checksum differs" in refusal(bundle)


def test_a_folder_that_is_not_there(tmp_path):
    assert "manifest.json is missing" in refusal(tmp_path / "nowhere")


@pytest.mark.parametrize("size", [0, 1, 500])
def test_records_round_trip(tmp_path, size):
    records = {f"kéy {i}": (i, ("x" * i,)) for i in range(size)}
    write_records(tmp_path / "records", records)
    stored = Records(tmp_path / "records")
    assert {key: stored.get(key) for key in records} == records
    assert stored.get("absent") is None
