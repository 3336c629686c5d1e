"""What a backup holds."""

from dataclasses import dataclass

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from psycopg.sql import SQL, Composed, Identifier

from mindsite.opening import Migrations

MANIFEST = "manifest.json"
FORMAT = "synthetic-mind backup 1"

QUEUE_APP = "procrastinate"
SIGN_INS = ("django_session", "mindsite_signinattempt", "mindsite_signinlink")
LEFT_OUT = {*SIGN_INS, "mindsite_installation"}
"""They belong to an installation and not to its mind, as does the job queue."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]

    @property
    def member(self) -> str:
        return f"tables/{self.name}"

    def copy(self, direction: str) -> Composed:
        columns = SQL(", ").join(map(Identifier, self.columns))
        statement = SQL("COPY {} ({}) {} (FORMAT binary)")
        return statement.format(Identifier(self.name), columns, SQL(direction))

    def sequences(self) -> dict[str, str]:
        """By column, because their names may differ between servers."""
        with connection.cursor() as cursor:
            found = connection.introspection.get_sequences(cursor, self.name)
        return {sequence["column"]: sequence["name"] for sequence in found}


def of_the_mind(migrations: Migrations) -> Migrations:
    return {(app, name) for app, name in migrations if app != QUEUE_APP}


def tables_after(migrations: Migrations) -> list[Table]:
    """The mind's tables, as they stand once those migrations have run."""
    state = MigrationLoader(None).project_state(sorted(of_the_mind(migrations)))
    models = (model._meta for model in state.apps.get_models(include_auto_created=True))
    return [
        Table(
            model.db_table,
            sorted(
                str(field.column) for field in model.local_concrete_fields if not field.generated
            ),
        )
        for model in models
        if model.managed and not model.proxy and model.db_table not in LEFT_OUT
    ]
