from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Q


def drop_marks_on_decisions(apps: Any, schema_editor: Any) -> None:
    apps.get_model("cognition", "NotRelevant").objects.exclude(decision=None).delete()
    # A table cannot be altered while checks of its deleted rows are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("cognition", "0016_renames"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="notrelevant", name="a_rule_or_a_thought"),
        migrations.AddField(
            model_name="notrelevant",
            name="decision",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="taxonomy.node",
            ),
        ),
        migrations.AddConstraint(
            model_name="notrelevant",
            constraint=models.CheckConstraint(
                condition=Q(Q(lineage=None) ^ Q(thought=None), decision=None)
                | Q(lineage=None, thought=None, decision__isnull=False),
                name="marks_one_thing",
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, drop_marks_on_decisions),
    ]
