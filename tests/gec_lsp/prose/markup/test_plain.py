import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One line\r\n  wrapped.\r\rTwo.", ["One line wrapped.", "Two."]),
        (
            "Plans\n=====\nTo do:\n- rake\n  leaves\n2) rest",
            ["¬Plans", "To do:", "¬rake leaves", "¬rest"],
        ),
        ("> Was it\n> late?\nNo.", ["Was it late?", "No."]),
        ("It was hyph-\nenated.", ["It was §."]),
        ("From: Jo\nTo: Al", ["¬From: Jo", "¬To: Al"]),
        ("Name     Size\nred fox  \t12", ["¬Name", "¬Size", "¬red fox"]),
        ("Run `make all` or f(a, b).\n```\nx y\n```\nmake -j4", ["Run § or f§."]),
    ],
)
def test_plain_text(blocks, text, expected):
    assert blocks("plaintext", text, fragments=True) == expected


@pytest.mark.parametrize(
    "text", ["numpy\nscipy\n", "# For tests\nFlask[a]>=2 ; a\n", "-r a.txt\nb"]
)
def test_a_list_of_packages_is_not_prose(blocks, text):
    assert blocks("plaintext", text) == []
