import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.datetime
import django.db.models.functions.text
import django.db.models.manager
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import memories.models.fields
import memories.models.guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=200)),
                ("alias", models.CharField(max_length=200)),
                ("summary", models.TextField(blank=True)),
                ("summarised_turns", models.PositiveIntegerField(default=0)),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("revision", models.BigIntegerField(default=0)),
                ("reset_revision", models.BigIntegerField(default=0)),
                ("embedding_model", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "user",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Space",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.SlugField(allow_unicode=True, max_length=64, unique=True)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("embedding_model", models.CharField(max_length=200)),
                ("digest_key_fingerprint", models.CharField(max_length=64)),
                ("secret_key_fingerprint", models.CharField(max_length=64)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_installation")],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("user", "User"),
                            ("assistant", "Assistant"),
                            ("system", "System"),
                            ("developer", "Developer"),
                            ("tool", "Tool"),
                            ("function", "Function"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200)),
                ("content", models.TextField(blank=True)),
                ("digest", models.BinaryField()),
                ("at", models.DateTimeField()),
                ("utc_offset", models.SmallIntegerField(default=0)),
                ("dated", models.BooleanField(default=True)),
                ("received_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("job_id", models.UUIDField(blank=True, null=True)),
                (
                    "reading",
                    models.CharField(
                        choices=[("chat", "Chat"), ("memory", "Memory"), ("done", "Done")],
                        db_default="chat",
                        default="chat",
                        max_length=10,
                    ),
                ),
                ("vector", memories.models.fields.VectorField(editable=False, null=True)),
                ("revision", models.BigIntegerField(default=0)),
                ("withheld", models.BooleanField(db_default=False, default=False)),
                ("expired", models.BooleanField(db_default=False, default=False)),
                (
                    "conversation",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="messages",
                        to="memories.conversation",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("content", models.TextField()),
                (
                    "type",
                    models.CharField(
                        choices=[("fact", "Fact"), ("relation", "Relation"), ("state", "State")],
                        default="fact",
                        max_length=10,
                    ),
                ),
                ("importance", models.FloatField(default=0.5)),
                ("subject", models.TextField(blank=True)),
                ("action", models.TextField(blank=True)),
                ("constraints", models.JSONField(blank=True, default=list)),
                ("vector", memories.models.fields.VectorField(editable=False)),
                ("stated_at", models.DateTimeField()),
                ("last_stated_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withheld", models.BooleanField(db_default=False, default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("superseded", "Superseded"), ("archived", "Archived")],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("pinned", models.BooleanField(default=False)),
                ("compound", models.BooleanField(default=False)),
                ("dimension", models.TextField(blank=True)),
                ("attribute", models.CharField(blank=True, max_length=80)),
                (
                    "rivals",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), blank=True, default=list, size=None
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("valid_until", models.DateTimeField(blank=True, null=True)),
                ("use_count", models.PositiveIntegerField(default=0)),
                ("last_used_at", models.DateTimeField(blank=True, null=True)),
                ("refreshed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("demoted", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=0)),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="conversation",
            name="person",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="memories.person",
                verbose_name="user",
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="space",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memories.space"
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("viewer", "Viewer"), ("curator", "Curator")], max_length=10)),
                (
                    "operator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="memories.space"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("change", "Change"),
                            ("refine", "Refine"),
                            ("edit", "Edit"),
                            ("split", "Split"),
                            ("merge", "Merge"),
                            ("overrule", "Overrule"),
                        ],
                        max_length=10,
                    ),
                ),
                ("decision_id", models.UUIDField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "new",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="predecessions",
                        to="memories.memory",
                    ),
                ),
                (
                    "old",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="successions",
                        to="memories.memory",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="GoalCorrection",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("target", models.CharField(choices=[("goal", "Goal"), ("tendency", "Tendency")], max_length=10)),
                ("text", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rows", models.PositiveIntegerField(default=1)),
                (
                    "memory",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.memory",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.message",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("goal_id", models.UUIDField()),
                ("question", models.TextField(blank=True)),
                ("answer", models.TextField(blank=True)),
                ("basis", django.contrib.postgres.fields.ArrayField(base_field=models.UUIDField(), size=None)),
                (
                    "cited",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="conversation",
            name="space",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="memories.space",
            ),
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("person_id", models.BigIntegerField(blank=True, null=True)),
                ("actor", models.CharField(max_length=200)),
                ("action", models.CharField(max_length=40)),
                ("targets", models.JSONField(blank=True, default=list)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit entries",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Asking",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("item_id", models.UUIDField()),
                ("turn", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="aliases",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hour", models.DateTimeField()),
                ("name", models.CharField(max_length=80)),
                ("count", models.BigIntegerField()),
                (
                    "space",
                    models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="memories.space"),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "memory",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sources",
                        to="memories.memory",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="%(class)ss",
                        to="memories.message",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["person", "message"], name="source_in_message")],
                "constraints": [
                    memories.models.guards.RowSecurity(name="source_in_scope", person="person_id"),
                    memories.models.guards.SameOwner(field="person", name="source_person_same_space", owner="space_id"),
                    memories.models.guards.SameOwner(
                        field="message", name="source_message_same_person", owner="person_id"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("start__lt", models.F("end"))), name="source_is_not_empty"
                    ),
                    memories.models.guards.SameOwner(
                        field="memory", name="source_memory_same_person", owner="person_id"
                    ),
                    models.UniqueConstraint(fields=("person", "memory", "message", "start"), name="source_once"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="RecallEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
                ("conversation", models.CharField(blank=True, max_length=200)),
                ("query", models.TextField(blank=True)),
                ("results", models.JSONField(blank=True, default=list)),
                ("milliseconds", models.FloatField()),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.person",
                        verbose_name="user",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.space",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "recall log",
                "indexes": [
                    models.Index(fields=["person", "id"], name="recall_of_person"),
                    models.Index(fields=["space", "at"], name="recall_of_space"),
                ],
                "constraints": [
                    memories.models.guards.RowSecurity(name="recallentry_in_scope", person="person_id"),
                    memories.models.guards.SameOwner(
                        field="person", name="recallentry_person_same_space", owner="space_id"
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=memories.models.guards.RowSecurity(name="person_in_scope", person="id"),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(fields=("space", "id"), name="person_of_space"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["person", "conversation", "at", "id"], name="message_in_order"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["person", "revision"], name="message_changed"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("job_id", None), _negated=True),
                fields=["person", "job_id", "at", "id"],
                name="message_unread",
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=memories.models.guards.RowSecurity(name="message_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=memories.models.guards.SameOwner(
                field="person", name="message_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(fields=("person", "id"), name="message_of_person"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=memories.models.guards.SameOwner(
                field="conversation", name="message_conversation_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(fields=("person", "conversation", "key"), name="one_message_for_an_id"),
        ),
        migrations.AddIndex(
            model_name="memory",
            index=models.Index(fields=["person", "revision"], name="memory_changed"),
        ),
        migrations.AddIndex(
            model_name="memory",
            index=models.Index(fields=["person", "stated_at"], name="memory_timeline"),
        ),
        migrations.AddIndex(
            model_name="memory",
            index=models.Index(
                condition=models.Q(("compound", True), ("status", "active")),
                fields=["space", "id"],
                include=("person", "created_at"),
                name="memory_compound",
            ),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=memories.models.guards.RowSecurity(name="memory_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=memories.models.guards.SameOwner(
                field="person", name="memory_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.UniqueConstraint(fields=("person", "id"), name="memory_of_person"),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.CheckConstraint(
                condition=models.Q(("importance__range", (0, 1))), name="memory_importance_from_0_to_1"
            ),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.UniqueConstraint(
                models.F("person"),
                django.db.models.functions.text.MD5("content"),
                condition=models.Q(("status", "active")),
                name="one_active_copy_of_a_text",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("operator", "space"), name="one_role_in_a_space"),
        ),
        migrations.AddIndex(
            model_name="link",
            index=models.Index(fields=["person", "new"], name="link_backwards"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=memories.models.guards.RowSecurity(name="link_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=memories.models.guards.SameOwner(
                field="person", name="link_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=memories.models.guards.SameOwner(field="old", name="link_old_same_person", owner="person_id"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=memories.models.guards.SameOwner(field="new", name="link_new_same_person", owner="person_id"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("person", "old", "new"), name="one_link_for_a_pair"),
        ),
        migrations.AddIndex(
            model_name="goalcorrection",
            index=models.Index(fields=["person", "memory"], name="goalcorrection_of_memory"),
        ),
        migrations.AddIndex(
            model_name="goalcorrection",
            index=models.Index(fields=["person", "message"], name="goalcorrection_of_message"),
        ),
        migrations.AddConstraint(
            model_name="goalcorrection",
            constraint=memories.models.guards.RowSecurity(name="goalcorrection_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="goalcorrection",
            constraint=memories.models.guards.SameOwner(
                field="person", name="goalcorrection_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="goalcorrection",
            constraint=memories.models.guards.SameOwner(
                field="memory", name="goalcorrection_memory_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="goalcorrection",
            constraint=memories.models.guards.SameOwner(
                field="message", name="goalcorrection_message_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="goalcorrection",
            constraint=models.CheckConstraint(
                condition=models.Q(("memory", None), ("message", None), _connector="XOR"),
                name="goalcorrection_rests_on_one",
            ),
        ),
        migrations.AddIndex(
            model_name="followup",
            index=models.Index(fields=["person", "goal_id"], name="followup_of_goal"),
        ),
        migrations.AddConstraint(
            model_name="followup",
            constraint=memories.models.guards.RowSecurity(name="followup_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="followup",
            constraint=memories.models.guards.SameOwner(
                field="person", name="followup_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=memories.models.guards.RowSecurity(name="conversation_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=memories.models.guards.SameOwner(
                field="person", name="conversation_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(fields=("person", "id"), name="conversation_of_person"),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(fields=("person", "name", "alias"), name="one_conversation_for_an_id"),
        ),
        migrations.AddIndex(
            model_name="auditentry",
            index=models.Index(fields=["person_id", "id"], name="audit_of_person"),
        ),
        migrations.AddIndex(
            model_name="auditentry",
            index=models.Index(fields=["space", "id"], name="audit_of_space"),
        ),
        migrations.AddConstraint(
            model_name="auditentry",
            constraint=memories.models.guards.RowSecurity(name="audit_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="asking",
            constraint=memories.models.guards.RowSecurity(name="asking_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="asking",
            constraint=memories.models.guards.SameOwner(
                field="person", name="asking_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="asking",
            constraint=models.UniqueConstraint(fields=("person", "item_id"), name="one_asking_of_an_item"),
        ),
        migrations.AddIndex(
            model_name="alias",
            index=models.Index(fields=["person"], name="alias_of_person"),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=memories.models.guards.RowSecurity(name="alias_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=memories.models.guards.SameOwner(
                field="person", name="alias_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=models.UniqueConstraint(fields=("space", "name"), name="one_user_for_an_id"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("space", "hour", "name"), name="one_tally_an_hour"),
        ),
    ]
