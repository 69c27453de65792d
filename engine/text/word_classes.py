"""The closed word classes of English that corrections are about."""

INDEFINITE_ARTICLES = frozenset({"a", "an"})
ARTICLES = INDEFINITE_ARTICLES | {"the"}
PREPOSITIONS = frozenset(
    """
    about above across after against along among around as at before behind below beside between
    beyond by despite down during for from in inside into like near of off on onto out outside over
    per since through throughout to toward towards under until up upon via with within without
    """.split()  # noqa: SIM905
)
PRONOUNS = frozenset(
    """
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
    it its itself we us our ours ourselves they them their theirs themselves who whom whose which
    what that this these those
    """.split()  # noqa: SIM905
)
AUXILIARIES = frozenset(
    """
    am is are was were be been being have has had having do does did will would shall should can
    could may might must
    """.split()  # noqa: SIM905
)
NEGATIONS = frozenset(
    "no not never cannot none nothing nobody nowhere neither nor without unless unable".split()  # noqa: SIM905
)
NEGATIONS_WITHOUT_APOSTROPHE = frozenset(
    {f"{verb}nt" for verb in (*AUXILIARIES, "need")} | {"cant", "wont", "shant", "aint"}
) - {"bent"}
NUMBER_WORDS = frozenset(
    """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion trillion
    """.split()  # noqa: SIM905
)
