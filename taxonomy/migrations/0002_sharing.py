from django.apps.registry import Apps
from django.db import migrations, models


def keep_approved_rules_shared(apps: Apps, schema_editor: object) -> None:
    rules = apps.get_model("taxonomy", "Node").objects.filter(kind="heuristic")
    rules.filter(confirmed=True, active=True).update(shared=True)


class Migration(migrations.Migration):
    dependencies = [
        ("taxonomy", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="node",
            name="shared",
            field=models.BooleanField(default=False, editable=False, verbose_name="shared"),
        ),
        migrations.AddIndex(
            model_name="node",
            index=models.Index(
                condition=models.Q(("shared", True)), fields=["id"], name="node_shared"
            ),
        ),
        migrations.RunPython(keep_approved_rules_shared, migrations.RunPython.noop),
    ]
