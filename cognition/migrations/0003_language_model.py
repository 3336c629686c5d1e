from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cognition", "0002_imported_notes"),
    ]

    operations = [
        migrations.CreateModel(
            name="LanguageModelChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Empty when the pass is off.", max_length=200
                    ),
                ),
                ("url", models.CharField(max_length=500)),
                ("allow_remote", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="run",
            name="time_left",
            field=models.DurationField(null=True),
        ),
    ]
