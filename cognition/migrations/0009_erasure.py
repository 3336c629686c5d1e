from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

FIXED_WORDING = """
CREATE OR REPLACE TRIGGER fixed_wording BEFORE UPDATE ON cognition_heuristic FOR EACH ROW
    WHEN (NOT NEW.erased AND (OLD.condition, OLD.action, OLD.rationale, OLD.type)
        IS DISTINCT FROM (NEW.condition, NEW.action, {rationale}, NEW.type))
    EXECUTE FUNCTION refuse_rewording();
"""
ERASABLE = "coalesce(nullif(NEW.rationale, ''), OLD.rationale)"


def catch_up(apps: Apps, schema_editor: object) -> None:
    apps.get_model("cognition", "Source").objects.update(zone=settings.TIME_ZONE)
    erased = apps.get_model("cognition", "Thought").objects.filter(erased=True)
    if settings.CLUSTER and erased.exists():
        apps.get_model("cognition", "PendingScrub").objects.create()


class Migration(migrations.Migration):
    dependencies = [
        ("cognition", "0008_sharing"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingScrub",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="forgotten",
            name="kind",
            field=models.CharField(
                choices=[("passage", "Passage"), ("label", "Label"), ("rejected", "Rejected Rule")],
                default="passage",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="zone",
            field=models.CharField(
                blank=True, help_text="The one it was last read in.", max_length=100
            ),
        ),
        migrations.RunSQL(
            FIXED_WORDING.format(rationale=ERASABLE),
            FIXED_WORDING.format(rationale="NEW.rationale"),
        ),
        migrations.RunPython(catch_up, migrations.RunPython.noop),
    ]
