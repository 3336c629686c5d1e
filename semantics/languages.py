"""Whether two texts, however short, may be in one language."""

DOUBT = 5.0
"""How far, in log probability, a language may lie behind the likeliest and still be possible."""


def share_a_language(one: str, other: str) -> bool:
    return bool(_possible(one) & _possible(other))


def _possible(text: str) -> set[str]:
    import py3langid

    ranked = py3langid.rank(text)
    return {language for language, score in ranked if score >= ranked[0][1] - DOUBT}
