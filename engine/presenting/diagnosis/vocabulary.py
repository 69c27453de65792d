"""The small classes of words that the reasons for errors refer to."""

from engine.text.word_classes import ARTICLES, PREPOSITIONS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MODALS = words(
    """can cannot could may might must shall should will would can't couldn't mustn't shouldn't
    won't wouldn't i'll you'll he'll she'll it'll we'll they'll"""
)
DO = words("do does did don't doesn't didn't")
HAVE = words("have has had having haven't hasn't hadn't i've you've we've they've")
FINITE_BE = words("am is are was were isn't aren't wasn't weren't")
BE = FINITE_BE | words("be been being i'm you're we're they're")
FINITE_AUXILIARIES = MODALS | DO | FINITE_BE | (HAVE - {"having"})
SINGULAR_AUXILIARIES = words("is was has does isn't wasn't hasn't doesn't")

SUBJECT_PRONOUNS = words("i you he she it we they")
OBJECT_PRONOUNS = words("me you him her it us them")
RELATIVE_PRONOUNS = words("that which who")
QUESTION_WORDS = words("what when where which who whom whose why how")
POSSESSIVES = words("my your his her its our their whose 's")
SINGULAR_DETERMINERS = words("a an one 1 each every another this single")
PLURAL_DETERMINERS = words(
    """these those many several few fewer both various multiple numerous two three four five six
    seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand million"""
)
DETERMINERS = ARTICLES | POSSESSIVES | words("this these those each every another some any no all")

COORDINATORS = words("and or but so yet nor")
SUBORDINATORS = words(
    """although though because if unless when whenever while whereas whether once since until
    after before as where"""
)
ALL_PREPOSITIONS = PREPOSITIONS | words("besides beneath except regarding till underneath unlike")
FREQUENCY_ADVERBS = words("always never often sometimes usually rarely seldom also already still")
ADVERBS = FREQUENCY_ADVERBS | words("not just even ever only then now yet again therefore thus")
LINKING_ADVERBS = words(
    """however therefore moreover furthermore nevertheless nonetheless meanwhile otherwise instead
    thus hence besides also first second third next yes no well"""
)
FUNCTION_WORDS = frozenset[str]().union(
    *(FINITE_AUXILIARIES, BE, SUBJECT_PRONOUNS, OBJECT_PRONOUNS, QUESTION_WORDS, DETERMINERS),
    *(COORDINATORS, SUBORDINATORS, ALL_PREPOSITIONS, ADVERBS),
    words("that than there here very too please how however rather"),
)

UNCOUNTABLE = words(
    """advice baggage clothing courage documentation electricity equipment evidence feedback
    firmware fun furniture garbage guidance happiness hardware health homework housework information
    jewellery jewelry knowledge luck luggage machinery mail malware merchandise metadata money music
    news patience pollution progress research rubbish scenery slang software spam stuff traffic
    trash weather wildlife"""
)
OFTEN_UNCOUNTABLE = words(
    """accommodation behavior behaviour bread code content damage data education experience food
    fruit functionality hair help infrastructure literature memory performance staff storage support
    time training transport travel trouble vocabulary water work"""
)

# Verbs are given by their base form.
BEFORE_GERUND = words(
    """admit appreciate avoid consider delay deny dislike enjoy finish imagine involve keep mind
    miss postpone practice practise quit recommend require risk stop suggest support worth"""
)
BEFORE_INFINITIVE = words(
    """able afford agree aim appear attempt choose decide expect fail forget going have hope how
    intend learn like manage need offer order ought plan prefer pretend promise refuse seem supposed
    tend try unable want wish"""
)
BEFORE_BARE_INFINITIVE = words("let make")
PERMITTING = words("allow enable permit")
WITHOUT_PREPOSITION = words(
    """access affect answer approach attend call contact discuss emphasise emphasize enter explain
    face influence join lack marry mention reach request resemble tell visit"""
)
# The words that choose each preposition.
BEFORE_PREPOSITION = {
    "about": words("complain care curious talk think worry"),
    "at": words("arrive bad good laugh look stare"),
    "for": words("account apply ask famous look pay reason responsible search suitable wait"),
    "from": words("benefit derive differ different inherit prevent protect recover suffer"),
    "in": words("arrive believe interested involved participate result specialize succeed"),
    "of": words("afraid approve aware capable consist full instead proud regardless tired"),
    "on": words("based comment concentrate depend dependent focus impact insist rely spend"),
    "to": words(
        """according adapt apply belong compare conform contribute correspond due equal equivalent
        explain identical lead listen married refer related reply respond similar"""
    ),
    "with": words("agree associated comply compatible consistent cope deal familiar interact"),
}
