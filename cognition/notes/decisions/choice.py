"""What a Decision chose, why, and what it turned down.

All of it is kept in the description, as plain text. So the owner sees what agents would get and
can correct it, forgetting reaches it, and a Decision that is typed in works as an imported one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cognition.domain.phrases import words_of
from cognition.notes.importers.words import pattern
from mindbase.language.sentences import split_sentences
from taxonomy.domain.phrases import listed

ITEM = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+", re.MULTILINE)
OPTIONS = re.compile(rf"^[^\n]*{pattern('decisions', 'options')}[^\n]*\n(?={ITEM.pattern})", re.M)
OPTION = rf"{pattern('decisions', 'option')}\s+(\d+|[A-Z])\b"
OPTION_LABEL = re.compile(
    rf"^(?:{OPTION}|{pattern('decisions', 'option')}:|[A-Z\d][.):] )[\s:.)—–-]*"
)
CHOSEN_LABEL = re.compile(rf"^{pattern('decisions', 'chosen')}\s*:\s*")
REMARK = re.compile(rf"[:;] | [—–-] |,? {pattern('decisions', 'because')}")
BECAUSE = re.compile(rf"[,;]?\s{pattern('decisions', 'because')}:?")
INSTEAD = re.compile(pattern("decisions", "instead"))
QUOTED = re.compile(r'^["“«](.+)["”»]\W*$', re.DOTALL)
SHARE_OF_WORDS = 0.3
"""How much of what sets an option apart the choice must repeat, to be that option."""


@dataclass(frozen=True)
class Choice:
    chosen: str
    reason: str
    rejected: tuple[str, ...]
    taken: tuple[str, ...]
    """The options that were chosen, as the list words them."""


def described(statement: str, heading: str, options: Iterable[str]) -> str:
    items = "\n".join(f"- {option}" for option in options)
    return f"{statement}\n\n{heading.rstrip(':')}:\n{items}" if items else statement


def choice_in(description: str) -> Choice:
    *_, listing = None, *OPTIONS.finditer(description)
    chosen, reason = _stated(description[: listing.start() if listing else None].strip())
    if not listing:
        return Choice(chosen, reason, (), ())
    items = [item.strip() for item in ITEM.split(description[listing.end() :])[1:] if item.strip()]
    are_rejected = bool(re.search(pattern("decisions", "rejected"), listing[0]))
    are_others = are_rejected or bool(re.search(pattern("decisions", "others"), listing[0]))
    taken = [] if are_rejected else _taken(chosen, items, 1 if are_others else SHARE_OF_WORDS)
    # With no telling which option won, none is held against a draft.
    rejected = [item for item in items if item not in taken] if taken or are_others else []
    are_bare = chosen in map(_bare, items)
    name = _name if len({*map(_name, items)}) == len(items) and not are_bare else _bare
    if taken and re.search(OPTION, chosen):
        chosen = name(taken[0])
    return Choice(chosen, reason, tuple(map(name, rejected)), tuple(map(name, taken)))


def _stated(statement: str) -> tuple[str, str]:
    """The first sentence chooses, with the list that it opens. The rest says why."""
    paragraphs = statement.split("\n\n")
    paragraphs.sort(key=lambda paragraph: not CHOSEN_LABEL.match(paragraph))
    first, *more = split_sentences(CHOSEN_LABEL.sub("", paragraphs[0])) or [""]
    rest = _run_on([*more, *paragraphs[1:]])
    chosen, *because = BECAUSE.split(first, maxsplit=1)
    if chosen.endswith(":"):
        chosen, rest = f"{chosen} {rest}", ""
    return _bare(chosen), _run_on([*because, rest])


def _run_on(parts: Iterable[str]) -> str:
    """The items of a list often end without a stop."""
    *before, last = [part.strip() for part in parts if part.strip()] or [""]
    return " ".join([*(part if part[-1] in ".,;:!?" else f"{part};" for part in before), last])


def _bare(text: str) -> str:
    return QUOTED.sub(r"\1", text).rstrip(" .")


def _name(item: str) -> str:
    """Without its number, and without what is said for or against it."""
    [first, *_] = split_sentences(OPTION_LABEL.sub("", item)) or [item]
    return REMARK.split(first, maxsplit=1)[0].rstrip(" .:")


def _taken(chosen: str, items: Sequence[str], least: float) -> list[str]:
    if marked := [i for i in items if re.search(rf"[(\[]{pattern('decisions', 'chosen')}", i)]:
        return marked
    if same := [item for item in items if chosen in (_bare(item), _name(item))]:
        return same
    chosen = INSTEAD.split(chosen)[0]
    if numbered := re.search(OPTION, chosen):
        place = int(numbered[1]) if numbered[1].isdigit() else ord(numbered[1]) - ord("A") + 1
        return list(items[place - 1 : place])
    said, named = key_words(chosen), {item: key_words(_name(item)) for item in items}
    uses = Counter(word for words in named.values() for word in words)

    def weight(words: set[str]) -> float:
        return sum(1 / uses[word] ** 2 for word in words)

    shares = {item: weight(words & said) / weight(words) for item, words in named.items() if words}
    best = max([least, *shares.values()])
    leading = [item for item, share in shares.items() if share >= best]
    return [item for item in leading if not any(named[item] < named[other] for other in leading)]


def key_words(text: str) -> set[str]:
    """Their starts, as search takes them, and with the short names that options have: S3, Go."""
    found = {*words_of(text)} - {word for each in listed("function") for word in words_of(each)}
    return {word.removesuffix("s")[:5] if len(word) > 3 else word for word in found}
