from django.db import connection


def test_the_database_role_is_bound_by_row_level_security_and_has_pgvector(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT rolsuper, rolbypassrls, '[3,4]'::vector <-> '[0,0]' FROM pg_roles WHERE rolname = user")
        assert cursor.fetchone() == (False, False, 5)


def test_the_maintenance_scope_ends_with_the_migrations(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('memsite.everyone', true)")
        assert cursor.fetchone()[0] != "on"
