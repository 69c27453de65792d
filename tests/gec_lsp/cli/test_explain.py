import pytest


def test_the_features_add_up_to_each_alternatives_score(cli):
    status, out, _ = cli("explain", "--n-best", "2", "You will recieve a letter.")
    findings, evidence, alternatives, table = out.split("\n\n")
    assert status == 0 and "“receive”" in findings
    assert "“recieve” to “receive”" in evidence and "margin" in evidence
    assert "#1 You will receive a letter." in alternatives
    *features, score = ([float(v) for v in row.split()[1:]] for row in table.splitlines()[2:])
    assert [sum(column) for column in zip(*features, strict=True)] == pytest.approx(score, abs=0.05)


def test_an_empty_sentence(cli):
    status, out, _ = cli("explain", "")
    assert status == 0 and "None." in out
