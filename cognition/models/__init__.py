from cognition.models.contradictions import Contradiction
from cognition.models.decisions import Record
from cognition.models.episodes import Episode
from cognition.models.heuristics import Evidence, Heuristic, Outcome
from cognition.models.language_model import LanguageModelChoice, ModelCall
from cognition.models.modes import Mode
from cognition.models.not_relevant import NotRelevant
from cognition.models.runs import Run
from cognition.models.search import (
    EntitySearchVector,
    EpisodeSearchVector,
    RuleSearchVector,
    SituationSearchVector,
    ThoughtSearchVector,
)
from cognition.models.sharing import SharingNotice
from cognition.models.sources import Folder, Forgotten, ImportedFile, PendingScrub, Source
from cognition.models.thoughts import Reading, Thought
from cognition.models.track_record import Reaffirmation, Tracking
from cognition.models.vectors import RuleVector, ThoughtVector

__all__ = [
    "Contradiction",
    "EntitySearchVector",
    "Episode",
    "EpisodeSearchVector",
    "Evidence",
    "Folder",
    "Forgotten",
    "Heuristic",
    "ImportedFile",
    "LanguageModelChoice",
    "Mode",
    "ModelCall",
    "NotRelevant",
    "Outcome",
    "PendingScrub",
    "Reading",
    "Reaffirmation",
    "Record",
    "RuleSearchVector",
    "RuleVector",
    "Run",
    "SharingNotice",
    "SituationSearchVector",
    "Source",
    "Thought",
    "ThoughtSearchVector",
    "ThoughtVector",
    "Tracking",
]
