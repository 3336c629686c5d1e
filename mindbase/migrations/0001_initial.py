from django.contrib.postgres.operations import TrigramExtension, UnaccentExtension
from django.db import migrations, models
from pgvector.django import VectorExtension

APPEND_ONLY = """
CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The audit trail is append-only.';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON mindbase_event
    FOR EACH ROW EXECUTE FUNCTION refuse_event_change();
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        VectorExtension(),
        TrigramExtension(),
        UnaccentExtension(),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "act",
                    models.UUIDField(
                        db_index=True, help_text="Shared by the events of one transaction."
                    ),
                ),
                ("verb", models.CharField(max_length=40)),
                ("actor", models.CharField(max_length=200)),
                ("at", models.DateTimeField(db_index=True)),
                ("subject", models.CharField(help_text="The model's label.", max_length=60)),
                ("subject_id", models.BigIntegerField()),
                (
                    "before",
                    models.JSONField(help_text="Empty when the row was created.", null=True),
                ),
                ("after", models.JSONField(help_text="Empty when the row was deleted.", null=True)),
                ("undoes", models.UUIDField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["subject", "subject_id", "-id"], name="event_history"),
                    models.Index(
                        condition=models.Q(("undoes__isnull", False)),
                        fields=["undoes"],
                        name="event_undoes",
                    ),
                ],
            },
        ),
        migrations.RunSQL(APPEND_ONLY, "DROP FUNCTION refuse_event_change CASCADE"),
    ]
