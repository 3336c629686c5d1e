import django.db.models.deletion
import pgvector.django.halfvec
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cognition", "0010_search"),
    ]

    operations = [
        migrations.RenameField(model_name="tracking", old_name="reader", new_name="judge"),
        migrations.AddField(
            model_name="tracking",
            name="through_episode",
            field=models.BigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="EpisodeSearchVector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encoder", models.CharField(max_length=200)),
                (
                    "start",
                    models.PositiveIntegerField(
                        help_text="Where its part of the row's text begins."
                    ),
                ),
                ("end", models.PositiveIntegerField()),
                ("vector", pgvector.django.halfvec.HalfVectorField(dimensions=768)),
                (
                    "row",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cognition.episode",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("row", "encoder", "start"), name="one_episodesearchvector"
                    )
                ],
            },
        ),
    ]
