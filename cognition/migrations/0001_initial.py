import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import pgvector.django.halfvec
from django.db import migrations, models

import cognition.models.folding

# unaccent() is not immutable, since its dictionary could change, so an index needs this wrapper.
FOLDED = """
CREATE FUNCTION folded(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(unaccent('unaccent', $1));
"""

FIXED_WORDING = """
CREATE FUNCTION refuse_rewording() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'A rule is never reworded: make a new version, or erase it.';
END $$;
CREATE TRIGGER fixed_wording BEFORE UPDATE ON cognition_heuristic FOR EACH ROW
    WHEN (NOT NEW.erased AND (OLD.condition, OLD.action, OLD.rationale, OLD.type)
        IS DISTINCT FROM (NEW.condition, NEW.action, NEW.rationale, NEW.type))
    EXECUTE FUNCTION refuse_rewording();
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("mindbase", "0001_initial"),
        ("taxonomy", "0001_initial"),
    ]

    operations = [
        migrations.RunSQL(FOLDED, "DROP FUNCTION folded"),
        migrations.CreateModel(
            name="Folder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField(unique=True)),
                ("options", models.JSONField(blank=True, default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("infer", "inference"), ("import", "import")], max_length=10
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "running"),
                            ("done", "done"),
                            ("failed", "failed"),
                            ("interrupted", "interrupted"),
                        ],
                        default="running",
                        max_length=12,
                    ),
                ),
                ("actor", models.CharField(max_length=200)),
                ("mode", models.CharField(blank=True, max_length=40)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "backend",
                    models.IntegerField(
                        help_text="Its database session; when that ends, it has died."
                    ),
                ),
                ("total", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("rules", models.PositiveIntegerField(default=0)),
                ("merged", models.PositiveIntegerField(default=0)),
                ("contradictions", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Thought",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField(blank=True)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "source",
                    models.TextField(
                        blank=True, help_text="A note's name, or the label it came with."
                    ),
                ),
                (
                    "headings",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                (
                    "timestamp",
                    models.DateTimeField(
                        db_index=True, help_text="When it was written.", null=True
                    ),
                ),
                (
                    "tags",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "links",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "voice",
                    models.CharField(
                        choices=[("owner", "yours"), ("quoted", "quoted"), ("agent", "an agent's")],
                        default="owner",
                        max_length=10,
                    ),
                ),
                (
                    "confirmed",
                    models.BooleanField(
                        default=False, help_text="The owner adopts an agent's words."
                    ),
                ),
                (
                    "gone",
                    models.BooleanField(default=False, help_text="Its note no longer holds it."),
                ),
                ("erased", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Heuristic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("condition", models.TextField(blank=True)),
                ("action", models.TextField(blank=True)),
                ("rationale", models.TextField(blank=True)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("rule", "rule"),
                            ("principle", "principle"),
                            ("preference", "preference"),
                            ("bias", "bias"),
                            ("state", "state"),
                        ],
                        default="rule",
                        max_length=12,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("stated", "stated"),
                            ("implied", "implied"),
                            ("fallback", "fallback"),
                            ("owner", "written by you"),
                        ],
                        max_length=10,
                    ),
                ),
                ("firmness", models.FloatField(default=0.5)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField(default=1)),
                ("topic", models.TextField(blank=True)),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("confidence", models.FloatField()),
                ("utility", models.FloatField()),
                ("active", models.BooleanField(default=True)),
                (
                    "retired_as",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rejected", "rejected"),
                            ("superseded", "superseded"),
                            ("replaced", "replaced"),
                            ("withdrawn", "withdrawn"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("pending", "pending"),
                            ("approved", "approved"),
                            ("rejected", "rejected"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                (
                    "held",
                    models.BooleanField(
                        default=False, help_text="The mode of its run did not admit it."
                    ),
                ),
                ("evidence_gone", models.BooleanField(default=False)),
                ("old_version_repeated", models.BooleanField(default=False)),
                ("erased", models.BooleanField(default=False)),
                (
                    "recalled",
                    models.BooleanField(default=False, help_text="Active Recall has seen it."),
                ),
                (
                    "lineage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="taxonomy.node",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="cognition.heuristic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contradiction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("conflict", "conflict"), ("exception", "exception")],
                        max_length=10,
                    ),
                ),
                ("score", models.FloatField()),
                (
                    "narrower",
                    models.CharField(blank=True, choices=[("a", "A"), ("b", "B")], max_length=1),
                ),
                ("open", models.BooleanField(default=True)),
                (
                    "resolution",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("keep_a", "kept A"),
                            ("keep_b", "kept B"),
                            ("exception", "the narrower is an exception"),
                            ("scoped", "each holds in its own project or domain"),
                            ("replace", "replaced by a new rule"),
                            ("no_conflict", "no conflict"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "winner",
                    models.CharField(
                        blank=True,
                        choices=[("a", "A"), ("b", "B")],
                        help_text="The side whose lineage overrides the other's when both apply.",
                        max_length=1,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "a_scope",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="taxonomy.node",
                    ),
                ),
                (
                    "b_scope",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="taxonomy.node",
                    ),
                ),
                (
                    "a",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contradictions_as_a",
                        to="cognition.heuristic",
                    ),
                ),
                (
                    "b",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contradictions_as_b",
                        to="cognition.heuristic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(max_length=40, unique=True)),
                ("current", models.BooleanField(default=False)),
                (
                    "min_confidence",
                    models.FloatField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                (
                    "strict_confidence",
                    models.BooleanField(default=False, help_text="Refuse the minimum itself."),
                ),
                (
                    "min_utility",
                    models.FloatField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                (
                    "strict_utility",
                    models.BooleanField(default=False, help_text="Refuse the minimum itself."),
                ),
                (
                    "suppressed_types",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("rule", "rule"),
                                ("principle", "principle"),
                                ("preference", "preference"),
                                ("bias", "bias"),
                                ("state", "state"),
                            ],
                            max_length=12,
                        ),
                        blank=True,
                        default=list,
                        size=None,
                    ),
                ),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("confidence", "confidence"),
                            ("utility", "utility"),
                            ("balanced", "both"),
                        ],
                        default="balanced",
                        max_length=12,
                    ),
                ),
                (
                    "boosted_types",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("rule", "rule"),
                                ("principle", "principle"),
                                ("preference", "preference"),
                                ("bias", "bias"),
                                ("state", "state"),
                            ],
                            max_length=12,
                        ),
                        blank=True,
                        default=list,
                        size=None,
                    ),
                ),
                (
                    "boost",
                    models.FloatField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("current", True)),
                        fields=("current",),
                        name="one_current_mode",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", "all"), _negated=True),
                        name="all_is_no_mode",
                        violation_error_message='The name "all" is reserved for reads without a mode.',
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RuleVector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encoder", models.CharField(db_index=True, max_length=200)),
                ("vector", pgvector.django.halfvec.HalfVectorField(dimensions=384)),
                (
                    "part",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Whole"), (1, "Condition"), (2, "Action")]
                    ),
                ),
                (
                    "heuristic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vectors",
                        to="cognition.heuristic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField(db_index=True)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("text", models.TextField(blank=True)),
                (
                    "folder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sources",
                        to="cognition.folder",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ThoughtVector",
            fields=[
                ("encoder", models.CharField(db_index=True, max_length=200)),
                ("vector", pgvector.django.halfvec.HalfVectorField(dimensions=384)),
                (
                    "thought",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="vector",
                        serialize=False,
                        to="cognition.thought",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="thought",
            name="note",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="thoughts",
                to="cognition.source",
            ),
        ),
        migrations.AddField(
            model_name="thought",
            name="project",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="thoughts",
                to="taxonomy.node",
            ),
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("extractor", models.CharField(max_length=40)),
                ("version", models.CharField(max_length=300)),
                (
                    "failures",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Zero once it has been read."
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "thought",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readings",
                        to="cognition.thought",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("followed", models.BooleanField()),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("good", "went well"),
                            ("mixed", "mixed"),
                            ("bad", "went badly"),
                            ("unknown", "not known"),
                        ],
                        default="unknown",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("happened_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "pending"),
                            ("confirmed", "confirmed"),
                            ("dismissed", "dismissed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reporter", models.CharField(max_length=200)),
                ("quote", models.TextField(blank=True)),
                ("score", models.FloatField(null=True)),
                (
                    "heuristic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="outcomes",
                        to="cognition.heuristic",
                    ),
                ),
                (
                    "lineage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="outcomes",
                        to="taxonomy.node",
                    ),
                ),
                (
                    "thought",
                    models.ForeignKey(
                        help_text="Set when the track record found it in a thought.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="cognition.thought",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=200)),
                ("digest", models.CharField(blank=True, max_length=100)),
                ("prompt_version", models.CharField(max_length=40)),
                ("input", models.TextField(blank=True)),
                ("answer", models.TextField(blank=True, help_text="As the model gave it.")),
                ("error", models.TextField(blank=True)),
                ("seconds", models.FloatField(default=0)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "thoughts",
                    models.ManyToManyField(
                        help_text="Every thought whose text is in the input.",
                        related_name="model_calls",
                        to="cognition.thought",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("condition", models.TextField(blank=True)),
                ("action", models.TextField(blank=True)),
                ("rationale", models.TextField(blank=True)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("rule", "rule"),
                            ("principle", "principle"),
                            ("preference", "preference"),
                            ("bias", "bias"),
                            ("state", "state"),
                        ],
                        default="rule",
                        max_length=12,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("stated", "stated"),
                            ("implied", "implied"),
                            ("fallback", "fallback"),
                            ("owner", "written by you"),
                        ],
                        max_length=10,
                    ),
                ),
                ("firmness", models.FloatField(default=0.5)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("quote", models.TextField(blank=True)),
                ("extractor", models.CharField(blank=True, max_length=40)),
                ("extractor_version", models.CharField(blank=True, max_length=300)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("present", "present"),
                            ("gone", "gone from its note"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="present",
                        max_length=10,
                    ),
                ),
                (
                    "outdated",
                    models.BooleanField(
                        default=False, help_text="It repeats a superseded version."
                    ),
                ),
                (
                    "merge_score",
                    models.FloatField(help_text="Set when it joined as a duplicate.", null=True),
                ),
                (
                    "lineage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evidence",
                        to="taxonomy.node",
                    ),
                ),
                (
                    "heuristic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="cognition.heuristic",
                    ),
                ),
                (
                    "model_call",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="evidence",
                        to="cognition.modelcall",
                    ),
                ),
                (
                    "thought",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evidence",
                        to="cognition.thought",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
            },
        ),
        migrations.AddIndex(
            model_name="heuristic",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.indexes.OpClass(
                    cognition.models.folding.Folded("condition", "action", "rationale", "topic"),
                    name="gin_trgm_ops",
                ),
                name="heuristic_search",
            ),
        ),
        migrations.AddConstraint(
            model_name="heuristic",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)), fields=("lineage",), name="one_active_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="heuristic",
            constraint=models.CheckConstraint(
                condition=models.Q(("confidence__range", (0, 1)), ("utility__range", (0, 1))),
                name="scores_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="heuristic",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("active", True), ("retired_as", "")),
                    models.Q(("active", False), models.Q(("retired_as", ""), _negated=True)),
                    _connector="OR",
                ),
                name="retired_for_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="contradiction",
            constraint=models.UniqueConstraint(fields=("a", "b"), name="one_contradiction_a_pair"),
        ),
        migrations.AddConstraint(
            model_name="contradiction",
            constraint=models.CheckConstraint(
                condition=models.Q(("a__lt", models.F("b"))), name="older_rule_first"
            ),
        ),
        migrations.AddConstraint(
            model_name="rulevector",
            constraint=models.UniqueConstraint(
                fields=("heuristic", "part"), name="one_vector_a_part"
            ),
        ),
        migrations.AddIndex(
            model_name="thought",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.indexes.OpClass(
                    cognition.models.folding.Folded("content"), name="gin_trgm_ops"
                ),
                name="thought_search",
            ),
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(
                condition=models.Q(("failures__gt", 0)), fields=["at"], name="reading_failed"
            ),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(
                fields=("thought", "extractor"), name="one_reading_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.UniqueConstraint(
                fields=("lineage", "thought"), name="one_finding_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "withdrawn"), _negated=True),
                fields=("lineage", "thought"),
                name="a_passage_counts_once",
            ),
        ),
        migrations.RunSQL(FIXED_WORDING, "DROP FUNCTION refuse_rewording CASCADE"),
    ]
