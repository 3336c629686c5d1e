"""Taking some words out of all that is left once the thoughts that say them are erased."""

from pathlib import Path

from django.db import connection

from cognition.domain.phrases import Phrases
from cognition.models import EntitySearchVector, Folder, Heuristic, Source, Thought
from cognition.notes.exclusions import HASHED, hashed_matches
from cognition.notes.forget.erasing import erase_versions
from cognition.notes.forget.mentions import Mention, Mentions, mentions_of
from cognition.notes.labels import bar_labels, path_without
from mindbase.audit import Act
from mindbase.models import Audited
from taxonomy.models import Node
from taxonomy.services.wording import erase_name, reword

PATHS = ((Source, ("path", "member")), (Thought, ("source",)))
LABELS = ((Source, ("title",)), (Thought, ("headings", "tags", "links")), (Node, ("name",)))


def keep_labels_out(mentions: Mentions, phrases: Phrases) -> None:
    """The notes still have them, and the next import would write them back."""
    labels: list[str] = []
    for mention in mentions.found:
        if _is_path(mention):
            labels += filter(phrases.occur_in, mention.texts[0].split("/"))
        elif any(mention.is_in(model, *fields) for model, fields in LABELS):
            labels += mention.texts
    bar_labels((label, None) for label in labels)


def erase_mentions(act: Act, phrases: Phrases) -> None:
    mentions = mentions_of(phrases)
    erase_versions(act, mentions.rows(Heuristic, "condition", "action"))
    for folder in mentions.rows(Folder):
        _clear_folder(folder, phrases)
    for node in mentions.rows(Node):
        _clear_node(act, node, phrases)
    for mention in mentions.found:
        if not isinstance(mention.row, Folder | Node):
            _clear(act, mention, phrases)
    _drop_jobs(phrases)


def _clear(act: Act, mention: Mention, phrases: Phrases) -> None:
    """A row that cannot do without the field goes whole."""
    model = type(mention.row)
    stored = model._base_manager.filter(pk=mention.row.pk)
    if model._meta.get_field(mention.field).blank:
        stored.update(**{mention.field: _without(mention, phrases)})
    elif issubclass(model, Audited):
        act.delete_all(list(stored))
    else:
        stored.delete()


def _is_path(mention: Mention) -> bool:
    return any(mention.is_in(model, *fields) for model, fields in PATHS)


def _without(mention: Mention, phrases: Phrases) -> object:
    value = getattr(mention.row, mention.field)
    if isinstance(value, list):
        return [item for item in value if item not in mention.texts]
    if _is_path(mention) and not phrases.occur_in(path := path_without(value, phrases.occur_in)):
        return path
    return type(value)()


def _clear_node(act: Act, node: Node, phrases: Phrases) -> None:
    EntitySearchVector.objects.filter(row=node).delete()
    if phrases.occur_in(node.description):
        reword(actor=act.actor, node=node, name=node.name, description="")
    if phrases.occur_in(node.name):
        erase_name(actor=act.actor, node=node)


def _clear_folder(folder: Folder, phrases: Phrases) -> None:
    """What a pattern kept out stays out."""
    if phrases.occur_in(folder.path):
        folder.delete()
        return
    options = {
        name: value
        for name, value in folder.options.items()
        if not (isinstance(value, str) and phrases.occur_in(value))
    }
    if naming := list(filter(phrases.occur_in, options.get("exclude", ()))):
        options["exclude"] = [pattern for pattern in options["exclude"] if pattern not in naming]
        options[HASHED] = [*options.get(HASHED, ()), *hashed_matches(Path(folder.path), naming)]
    folder.options = options
    folder.save()


def _drop_jobs(phrases: Phrases) -> None:
    """A job that failed stays in the queue, with the paths that it was to import."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, args ->> 'paths' FROM procrastinate_jobs "
            "WHERE status <> 'doing' AND args ? 'paths'"
        )
        naming = [pk for pk, arguments in cursor.fetchall() if phrases.occur_in(arguments)]
        cursor.execute("DELETE FROM procrastinate_jobs WHERE id = ANY(%s)", [naming])
