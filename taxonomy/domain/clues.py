"""What is known of an entity that has to be classified, and the names that recur among many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from taxonomy.domain.index import NameIndex
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.domain.phrases import LONGEST_NAME, listed, phrases

NOTES_FOR_A_TAG = 2
NOTES_FOR_A_LINK = 3
ENTITIES_FOR_A_TITLE = 4
NOTES_FOR_A_PHRASE = 4
NOUN_SHARE = 0.4
"""How often a phrase must follow a determiner to be taken for a noun."""


@dataclass(frozen=True)
class Clues:
    entity: int
    text: str
    note: str
    """Alike for the entities of one note, which count once towards recurrence."""
    project: int | None = None
    is_rule: bool = True
    action: str = ""
    purpose: str = ""
    tags: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    alone: bool = True
    """Whether its tags were given to it, and not to a whole note on several matters."""


@dataclass
class Cluster:
    name: str
    members: dict[int, Clues] = field(default_factory=dict)
    spellings: Counter[str] = field(default_factory=Counter)
    nouns: int = 0

    @property
    def notes(self) -> int:
        return len({clues.note for clues in self.members.values()})

    @property
    def usual_spelling(self) -> str:
        return self.spellings.most_common(1)[0][0]


def recurring_labels(known: Sequence[Clues]) -> list[Cluster]:
    """The writer's own names for things. One tag is enough for an entity that needs an identity."""
    tags = _clusters((tag, clues, False) for clues in known for tag in clues.tags)
    links = _clusters((link, clues, False) for clues in known for link in clues.links)
    # A title in lower case is a file's slug: a sentence with its small words taken out.
    titles = _clusters(
        (t, clues, False) for clues in known for t in clues.titles if not t.islower()
    )
    found = [
        *(c for c in tags if c.notes >= NOTES_FOR_A_TAG or _holds_a_record(c)),
        *(c for c in links if c.notes >= NOTES_FOR_A_LINK and _reads_as_a_name(c.name)),
        *(c for c in titles if len(c.members) >= ENTITIES_FOR_A_TITLE and _reads_as_a_name(c.name)),
    ]
    return [cluster for cluster in found if _could_be_a_name(cluster.name)]


def recurring_phrases(known: Sequence[Clues]) -> list[Cluster]:
    """Nouns that several notes use, the longest first."""
    clusters = _clusters(
        (phrase.text.lower(), clues, phrase.before in listed("determiners"))
        for clues in known
        for phrase in phrases(clues.text)
    )
    found = [
        cluster
        for cluster in clusters
        if cluster.notes >= NOTES_FOR_A_PHRASE
        and cluster.nouns >= NOUN_SHARE * cluster.spellings.total()
        and _reads_as_a_name(cluster.name)
        and _could_be_a_name(cluster.name)
    ]
    return sorted(found, key=lambda cluster: (-len(words(cluster.name)), -cluster.notes))


def _clusters(mentions: Iterable[tuple[str, Clues, bool]]) -> list[Cluster]:
    index: NameIndex[Cluster] = NameIndex()
    by_spelling: dict[str, Cluster] = {}
    for name, clues, as_noun in mentions:
        if name not in by_spelling:
            by_spelling[name] = index.setdefault(name, Cluster(name))
        cluster = by_spelling[name]
        cluster.members[clues.entity] = clues
        cluster.spellings[name] += 1
        cluster.nouns += as_noun
    return list({cluster.name: cluster for cluster in by_spelling.values()}.values())


def _holds_a_record(cluster: Cluster) -> bool:
    return not all(clues.is_rule for clues in cluster.members.values())


def _could_be_a_name(name: str) -> bool:
    return 2 < len(name) <= NAME_LIMIT and not any(map(str.isdigit, name)) and bool(words(name))


def _reads_as_a_name(name: str) -> bool:
    """Unlike a sentence: short, and with no function word but the `of` inside."""
    parts = words(name)
    grammar = listed("function")
    inner = [word for word in parts[1:-1] if word not in listed("joiners")]
    plain = 0 < len(parts) < LONGEST_NAME and grammar.isdisjoint([parts[0], *inner, parts[-1]])
    return plain and not any(mark in name for mark in ":,?!")
