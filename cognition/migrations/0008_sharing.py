from django.apps.registry import Apps
from django.db import migrations, models


def ask_for_a_look(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("taxonomy", "Node").objects.filter(shared=True).exists():
        apps.get_model("cognition", "SharingNotice").objects.create()


class Migration(migrations.Migration):
    dependencies = [
        ("taxonomy", "0002_sharing"),
        ("cognition", "0007_episodes"),
    ]

    operations = [
        migrations.CreateModel(
            name="SharingNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.RunPython(ask_for_a_look, migrations.RunPython.noop),
    ]
