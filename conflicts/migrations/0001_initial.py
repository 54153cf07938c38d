import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.db import migrations, models

import memories.models.fields
import memories.models.guards


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("memories", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Decision",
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
                            ("resolve", "Resolve"),
                            ("confirm", "Confirm"),
                            ("reject", "Reject"),
                            ("split", "Split"),
                            ("keep_whole", "Keep Whole"),
                            ("edit", "Edit"),
                        ],
                        max_length=12,
                    ),
                ),
                ("target_id", models.UUIDField()),
                ("actor", models.CharField(max_length=200)),
                (
                    "touched",
                    django.contrib.postgres.fields.ArrayField(base_field=models.UUIDField(), default=list, size=None),
                ),
                ("journal", models.JSONField(default=dict)),
                ("undone", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
            name="Correction",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("text", models.TextField()),
                ("earlier", models.TextField(blank=True)),
                ("relation", models.CharField(blank=True, max_length=10)),
                ("dimension", models.TextField(blank=True)),
                ("parts", models.JSONField(blank=True, default=list)),
                ("vector", memories.models.fields.VectorField(editable=False)),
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
                (
                    "decision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="corrections",
                        to="conflicts.decision",
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ErasureRequest",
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
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("confirmed", "Confirmed"), ("rejected", "Rejected")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "reach",
                    models.CharField(
                        choices=[
                            ("topic", "Topic"),
                            ("last", "Last"),
                            ("conversation", "Conversation"),
                            ("everything", "Everything"),
                        ],
                        max_length=12,
                    ),
                ),
                ("topic_start", models.PositiveIntegerField(default=0)),
                ("topic_end", models.PositiveIntegerField(default=0)),
                (
                    "covered",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), blank=True, default=list, size=None
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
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
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("priority", models.SmallIntegerField(choices=[(0, "Live"), (1, "Import")], default=0)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("run_after", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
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
            name="Pending",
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
                        choices=[
                            ("waiting", "Waiting"),
                            ("confirmed", "Confirmed"),
                            ("rejected", "Rejected"),
                            ("denied", "Denied"),
                            ("expired", "Expired"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField()),
                ("question", models.TextField()),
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
                "verbose_name": "pending item",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="PendingSource",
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
                    "pending",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sources",
                        to="conflicts.pending",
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
            name="Tombstone",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BinaryField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "message",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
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
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=2000)),
                ("secret", models.CharField(editable=False, max_length=100)),
                (
                    "events",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("conflict.opened", "Conflict Opened"),
                                ("memory.superseded", "Memory Superseded"),
                                ("item.pending", "Item Pending"),
                                ("erasure.requested", "Erasure Requested"),
                            ],
                            max_length=40,
                        ),
                        size=None,
                    ),
                ),
                ("enabled", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "space",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="memories.space",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("conflict.opened", "Conflict Opened"),
                            ("memory.superseded", "Memory Superseded"),
                            ("item.pending", "Item Pending"),
                            ("erasure.requested", "Erasure Requested"),
                        ],
                        max_length=40,
                    ),
                ),
                ("ids", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("answer", models.CharField(blank=True, max_length=40)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="conflicts.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Conflict",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=memories.models.fields.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("supersede", "Supersede"),
                            ("coexist", "Coexist"),
                            ("keep_old", "Keep Old"),
                            ("unsure", "Unsure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("judge", models.CharField(max_length=20)),
                ("engine", models.CharField(max_length=20)),
                (
                    "engine_verdict",
                    models.CharField(
                        choices=[
                            ("supersede", "Supersede"),
                            ("coexist", "Coexist"),
                            ("keep_old", "Keep Old"),
                            ("unsure", "Unsure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField()),
                ("dimension", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                ("open", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "new",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="memories.memory",
                    ),
                ),
                (
                    "old",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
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
            options={
                "indexes": [
                    models.Index(fields=["person", "old"], name="conflict_by_old"),
                    models.Index(fields=["person", "new"], name="conflict_by_new"),
                    models.Index(fields=["space", "id"], name="conflict_log"),
                    models.Index(
                        condition=models.Q(("open", True)),
                        fields=["space", "id"],
                        include=("person", "at"),
                        name="conflict_open",
                    ),
                ],
                "constraints": [
                    memories.models.guards.RowSecurity(name="conflict_in_scope", person="person_id"),
                    memories.models.guards.SameOwner(
                        field="person", name="conflict_person_same_space", owner="space_id"
                    ),
                    models.UniqueConstraint(fields=("person", "id"), name="conflict_of_person"),
                    memories.models.guards.SameOwner(field="old", name="conflict_old_same_person", owner="person_id"),
                    memories.models.guards.SameOwner(field="new", name="conflict_new_same_person", owner="person_id"),
                    models.CheckConstraint(
                        condition=models.Q(("open", False), ("verdict", "unsure"), _connector="OR"),
                        name="open_only_if_unsure",
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["person", "target_id"], name="decision_on_target"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=memories.models.guards.RowSecurity(name="decision_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=memories.models.guards.SameOwner(
                field="person", name="decision_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(fields=("person", "id"), name="decision_of_person"),
        ),
        migrations.AddIndex(
            model_name="correction",
            index=models.Index(fields=["person", "decision"], name="correction_of_decision"),
        ),
        migrations.AddIndex(
            model_name="correction",
            index=models.Index(fields=["space", "id"], name="correction_of_space"),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=memories.models.guards.RowSecurity(name="correction_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=memories.models.guards.SameOwner(
                field="person", name="correction_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=memories.models.guards.SameOwner(
                field="decision", name="correction_decision_same_person", owner="person_id"
            ),
        ),
        migrations.AddIndex(
            model_name="erasurerequest",
            index=models.Index(fields=["person", "message"], name="erasurerequest_in_message"),
        ),
        migrations.AddIndex(
            model_name="erasurerequest",
            index=models.Index(
                condition=models.Q(("status", "waiting")), fields=["space", "id"], name="erasure_waiting"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurerequest",
            constraint=memories.models.guards.RowSecurity(name="erasurerequest_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="erasurerequest",
            constraint=memories.models.guards.SameOwner(
                field="person", name="erasurerequest_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurerequest",
            constraint=memories.models.guards.SameOwner(
                field="message", name="erasurerequest_message_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="erasurerequest",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lt", models.F("end"))), name="erasurerequest_is_not_empty"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["person", "id"], name="job_of_person"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=["person", "priority", "id"],
                name="job_in_line",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=["priority", "run_after"],
                name="job_due",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(condition=models.Q(("status", "failed")), fields=["space", "id"], name="job_failed"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=memories.models.guards.RowSecurity(name="job_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=memories.models.guards.SameOwner(field="person", name="job_person_same_space", owner="space_id"),
        ),
        migrations.AddIndex(
            model_name="pending",
            index=models.Index(fields=["person", "memory"], name="pending_settled_by"),
        ),
        migrations.AddIndex(
            model_name="pending",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["space", "id"],
                include=("person", "created_at"),
                name="pending_waiting",
            ),
        ),
        migrations.AddConstraint(
            model_name="pending",
            constraint=memories.models.guards.RowSecurity(name="pending_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="pending",
            constraint=memories.models.guards.SameOwner(
                field="person", name="pending_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="pending",
            constraint=models.UniqueConstraint(fields=("person", "id"), name="pending_of_person"),
        ),
        migrations.AddConstraint(
            model_name="pending",
            constraint=models.CheckConstraint(
                condition=models.Q(("importance__range", (0, 1))), name="pending_importance_from_0_to_1"
            ),
        ),
        migrations.AddConstraint(
            model_name="pending",
            constraint=memories.models.guards.SameOwner(
                field="memory", name="pending_memory_same_person", owner="person_id"
            ),
        ),
        migrations.AddIndex(
            model_name="pendingsource",
            index=models.Index(fields=["person", "message"], name="pendingsource_in_message"),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=memories.models.guards.RowSecurity(name="pendingsource_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=memories.models.guards.SameOwner(
                field="person", name="pendingsource_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=memories.models.guards.SameOwner(
                field="message", name="pendingsource_message_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lt", models.F("end"))), name="pendingsource_is_not_empty"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=memories.models.guards.SameOwner(
                field="pending", name="pendingsource_pending_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingsource",
            constraint=models.UniqueConstraint(
                fields=("person", "pending", "message", "start"), name="pending_source_once"
            ),
        ),
        migrations.AddIndex(
            model_name="tombstone",
            index=models.Index(fields=["person", "digest"], name="tombstone_by_digest"),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=memories.models.guards.RowSecurity(name="tombstone_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=memories.models.guards.SameOwner(
                field="person", name="tombstone_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=memories.models.guards.SameOwner(
                field="message", name="tombstone_message_same_person", owner="person_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=models.UniqueConstraint(fields=("person", "message"), name="one_tombstone_a_message"),
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(fields=("space", "id"), name="webhook_of_space"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["person", "id"], name="delivery_of_person"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["space", "webhook", "id"], name="delivery_of_webhook"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "waiting")), fields=["webhook", "due_at"], name="delivery_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=memories.models.guards.RowSecurity(name="delivery_in_scope", person="person_id"),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=memories.models.guards.SameOwner(
                field="person", name="delivery_person_same_space", owner="space_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=memories.models.guards.SameOwner(
                field="webhook", name="delivery_webhook_same_space", owner="space_id"
            ),
        ),
    ]
