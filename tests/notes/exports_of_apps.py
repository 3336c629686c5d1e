"""Small exports in the shapes that the apps write."""

import json


def day_one(*entries):
    """Each entry is (uuid, text, the day of March 2024 on which it was last edited)."""
    rows = [
        {
            "uuid": uuid,
            "text": text,
            "creationDate": "2024-03-01T08:00:00Z",
            "modifiedDate": f"2024-03-{edited:02}T08:00:00Z",
            "tags": ["home"],
        }
        for uuid, text, edited in entries
    ]
    return json.dumps({"metadata": {"version": "1.0"}, "entries": rows})


def keep(**fields):
    times = {"createdTimestampUsec": 1711360800000000, "userEditedTimestampUsec": 1721360800000000}
    return json.dumps({"isTrashed": False, "title": "", **times, **fields})


def chatgpt(*turns):
    """Each turn is (role, parts), and may add its metadata."""
    mapping = {"root": {"message": None}}
    for number, (role, parts, *metadata) in enumerate(turns):
        message = {
            "author": {"role": role},
            "create_time": 1711360800.5 + number * 86400,
            "content": {"content_type": "text", "parts": parts},
            "metadata": metadata[0] if metadata else {},
        }
        mapping[str(number)] = {"message": message}
    times = {"create_time": 1711360800, "update_time": message["create_time"]}
    return json.dumps([{"id": "c1", "title": "A chat", **times, "mapping": mapping}])
