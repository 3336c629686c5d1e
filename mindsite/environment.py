"""Reads the environment for the settings, and names the variable that is wrong."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from mindsite.cluster.server import Cluster

APPLICATION_NAME = "synthetic-mind"

CONNECTION_OPTIONS = {
    "application_name": APPLICATION_NAME,
    "connect_timeout": 10,
    # Compiling a query takes PostgreSQL longer than any of ours takes to run.
    "options": "-c jit=off",
}


def private_cluster(home: Path) -> Cluster | None:
    return None if os.environ.get("DATABASE_URL") else Cluster(home)


def database(cluster: Cluster | None) -> dict[str, Any]:
    url = cluster.url if cluster else os.environ["DATABASE_URL"]
    try:
        parsed = dj_database_url.parse(url, conn_max_age=300, conn_health_checks=True)
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with special characters percent-encoded."
        )
    return {**parsed, "OPTIONS": CONNECTION_OPTIONS | (parsed.get("OPTIONS") or {})}


def time_zone() -> str:
    chosen = os.environ.get("MIND_TIME_ZONE")
    try:
        return ZoneInfo(chosen or get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        if not chosen:
            return "UTC"
        raise ImproperlyConfigured(
            f"MIND_TIME_ZONE is {chosen!r}, which is not a zone name such as Europe/Madrid."
        ) from error


def public_url() -> SplitResult | None:
    """The address of the reverse proxy, where there is one."""
    given = os.environ.get("MIND_URL", "").rstrip("/")
    url = urlsplit(given)
    if given and (not url.hostname or given != f"https://{url.netloc}"):
        raise ImproperlyConfigured(
            "MIND_URL must be an HTTPS address with no path, such as https://mind.example.org."
        )
    return url if given else None


def seconds(variable: str) -> float | None:
    given = os.environ.get(variable, "").strip()
    if given and not (given.replace(".", "", 1).isdecimal() and float(given) > 0):
        raise ImproperlyConfigured(f"{variable} must be a number of seconds, such as 300.")
    return float(given) if given else None
