"""Shortened words that are written with a full stop, which then seldom ends the sentence."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Something always follows these, even if it has a capital.
_LEADING = _words("approx cf eqn eqns eqs esp excl figs incl resp viz vs wrt")
# These may also end a sentence. Those that are words too ("no", "sat") are left out.
ABBREVIATIONS = _LEADING | _words(
    """
    abbr abbrev abs acc addr adj adv al alg alt amt appx apr arg args assn assoc asst attr aug aux
    ave avg bldg blvd ca calc cert ch chap cm co coef coeff col conf cont corp ctrl dec def defn
    deg dept dev diag dim dir dist div ed eds eff elem encl eng env eq equiv est etc eval ex exp
    expr ext feb fig fn freq fri ft func gen gov govt hr hrs ibid idx illus impl inc init inst int
    intl jan jr jul jun lang lb lbs len lib loc ltd max mfg mgmt mgr min mins misc mo mon msg mt
    natl neg nos nov nr num obj oct op orig oz param params pct pg pkg pos pp pref prev prob proc
    prof pt pts qty ref refs reg rel req ret rev sec secs sep sept seq sp spp sq sr st std str
    subsec suppl sys tbl tel temp thm thu thurs tue tues univ val var ver vol vols wk yr yrs
    """
)
_SHORT_WORD_AND_STOP = re.compile(r"(?<![\w.'/-])([A-Za-z][a-z]{1,6})\.(?= +(\S))")
_VOWEL = re.compile("[aeiouy]")


def _continues(word: str, following: str) -> bool:
    if word in _LEADING:
        return True
    if word in ABBREVIATIONS:
        return not following.isupper()
    # A word without a vowel may be a name, like "npm", so it takes a lower-case letter to tell.
    return following.islower() and not _VOWEL.search(word)


def without_abbreviation_stops(text: str) -> str:
    """The text with a letter in place of each such stop inside a sentence. Offsets are kept."""
    return _SHORT_WORD_AND_STOP.sub(
        lambda found: f"{found[1]}x" if _continues(found[1].lower(), found[2]) else found[0], text
    )
