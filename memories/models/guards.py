"""Constraints that Django lacks, declared on the models so that migrations follow them."""

from typing import Any

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


class _DatabaseGuard(models.BaseConstraint):
    """Added at the end of a migration, when every table and key that it names exists."""

    def __init__(self, *, name: str, **options: Any) -> None:
        super().__init__(name=name)
        self.options = options

    def definition(self, model: Any) -> str:
        raise NotImplementedError

    def constraint_sql(self, model: Any, schema_editor: BaseDatabaseSchemaEditor | None) -> Any:
        assert schema_editor is not None
        schema_editor.deferred_sql.append(self.definition(model))

    create_sql = constraint_sql

    def validate(self, *args: Any, **kwargs: Any) -> None:
        """Only the database can check these."""

    def deconstruct(self) -> Any:
        path, args, kwargs = super().deconstruct()
        return path, args, kwargs | self.options

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _DatabaseGuard) and self.deconstruct() == other.deconstruct()


class RowSecurity(_DatabaseGuard):
    """Show and accept only the rows of the transaction's scope. `person` names the column with the user's id."""

    def definition(self, model: Any) -> str:
        table = model._meta.db_table
        # The sub-selects run once a query. CASE, unlike OR, keeps the planner from guessing that few rows pass.
        return f"""
            ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
            CREATE POLICY {self.name} ON {table} USING (CASE
                WHEN {self.options["person"]} = (SELECT nullif(current_setting('memsite.person', true), '')::bigint)
                    THEN true
                WHEN space_id = ANY ((SELECT nullif(current_setting('memsite.spaces', true), '')::bigint[])::bigint[])
                    THEN true
                ELSE (SELECT current_setting('memsite.everyone', true) = 'on')
            END)"""

    def remove_sql(self, model: Any, schema_editor: BaseDatabaseSchemaEditor | None) -> Any:
        return f"DROP POLICY {self.name} ON {model._meta.db_table}"


class SameOwner(_DatabaseGuard):
    """The row that `field` points at has the same value in the column `owner`, and takes this row along when deleted.

    It stands in for the field's own foreign key. Cascading in the database erases a user in one statement.
    """

    def definition(self, model: Any) -> str:
        field, owner = model._meta.get_field(self.options["field"]), self.options["owner"]
        return (
            f"ALTER TABLE {model._meta.db_table} ADD CONSTRAINT {self.name} FOREIGN KEY ({owner}, {field.column})"
            f" REFERENCES {field.related_model._meta.db_table} ({owner}, id)"
            " ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED"
        )

    def remove_sql(self, model: Any, schema_editor: BaseDatabaseSchemaEditor | None) -> Any:
        return f"ALTER TABLE {model._meta.db_table} DROP CONSTRAINT {self.name}"


def same_person(field: str) -> SameOwner:
    return SameOwner(name=f"%(class)s_{field}_same_person", field=field, owner="person_id")


def referable() -> models.UniqueConstraint:
    """The key that `same_person` points at. It is also the index that lists a user's rows in order."""
    return models.UniqueConstraint(fields=["person", "id"], name="%(class)s_of_person")
