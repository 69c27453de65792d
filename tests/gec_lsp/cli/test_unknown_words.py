def test_the_list_is_by_frequency_and_can_seed_a_dictionary(cli, write):
    write("a.md", "The Zorblat has a quuxly part and `xyzzyq`. You will recieve the Zorblat.")
    write("b.md", "We use a zorblat-based tool, which is in src/blorfing.")
    status, out, _ = cli("unknown-words")
    assert (status, out) == (0, "Zorblat  # 3\nquuxly  # 1\n# recieve  # 1, probably misspelled\n")
    assert cli("unknown-words", "--min-count", "2").out == "Zorblat  # 3\n"
    write(".gec-lsp-dictionary.txt", out)
    assert cli("unknown-words").out == "# recieve  # 1, probably misspelled\n"
