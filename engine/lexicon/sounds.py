"""Guesses from its spelling whether a word that the lexicon cannot read takes "a" or "an"."""

import re

# 8, 80 and 800; 11 and 18, also as thousands or millions.
_VOWEL_NUMBER = re.compile(r"8|1[18](?:\d{3})*(?!\d)")
# 1,800 may be read in hundreds, 0 as "oh", and SQ as in "sequel".
_TWO_WAYS = re.compile(r"1,?[18]\d\d(?!\d)|0|SQ")
# Each of these sounds like a consonant, in a word and as a letter's name alike.
_CONSONANT = re.compile(r"(?i:[bcdgjkpqtvwyz])|[Ee][uw]|[Oo]n[ec]|U[A-Z\d]")
_VOWEL = re.compile(r"(?i:[aeio])")
# Capitals that cannot begin a syllable are spelt out, and these letters' names begin with a vowel.
_SPELT_OUT = re.compile(
    r"(?!(?:F[LR]|S[CHKLMNPTW]R?)[AEIOUY])[FHLMNRSX](?:\d|[^\WAEIOUYa-z]|[A-Z]?(?![A-Za-z]))"
)
_SYLLABLE = re.compile(r"(?i:[flmnrs]|f[lr]|s[cpt]?[chklmnpqrtw])[aeiouy]")


def article_by_spelling(text: str) -> str:
    """Nothing if the spelling leaves it open, as for "hour", "user", "NER" and code."""
    if _TWO_WAYS.match(text):
        return ""
    if text[:1].isdigit():
        return "an" if _VOWEL_NUMBER.match(text) else "a"
    if _CONSONANT.match(text):
        return "a"
    if _VOWEL.match(text) or _SPELT_OUT.match(text):
        return "an"
    return "a" if _SYLLABLE.match(text) else ""
