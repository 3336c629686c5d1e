"""The hashes that keep erased thoughts from being imported again."""

from cognition.domain.thoughts import digest_of
from cognition.models import Forgotten, Source, Thought
from cognition.notes.forget.reach import Reach
from cognition.notes.forget.wordings import leads_in
from cognition.notes.importers.text import label, lead_in_form
from cognition.notes.labels import bar_labels
from mindbase.language.sentences import split_sentences


def leave_tombstones(reach: Reach) -> None:
    headings = reach.headings
    marks = {(digest_of(thought.content), thought.note_id) for thought in reach.thoughts}
    marks |= {
        (digest_of(lead_in), thought.note_id)
        for thought in reach.thoughts
        if (lead_in := lead_in_form(thought.content)) in headings and leads_in(lead_in)
    }
    Forgotten.objects.bulk_create(
        (Forgotten(digest=digest, source_id=source) for digest, source in marks), batch_size=1000
    )
    bar_labels(_repeated_as_titles(reach.thoughts))


def _repeated_as_titles(thoughts: list[Thought]) -> set[tuple[str, int | None]]:
    """Journal apps take an entry's first line or sentence for its title."""
    openings = {
        (label(opening), thought.note_id)
        for thought in thoughts
        for line in thought.content.splitlines()[:1]
        for opening in (line, *split_sentences(line)[:1])
    }
    notes = Source.objects.filter(pk__in={note for _, note in openings if note})
    return openings & set(notes.values_list("title", "pk"))
