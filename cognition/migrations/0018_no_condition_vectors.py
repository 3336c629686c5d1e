from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("cognition", "0017_marked_decisions"),)

    operations = (
        migrations.AlterField(
            model_name="rulevector",
            name="part",
            field=models.PositiveSmallIntegerField(choices=[(0, "Whole"), (2, "Action")]),
        ),
        migrations.RunSQL(
            "DELETE FROM cognition_rulevector WHERE part = 1", migrations.RunSQL.noop
        ),
    )
