"""The test run's own PostgreSQL, standing in for an operator's server."""

from urllib.parse import quote

import psycopg

from memsite.runtime.postgres import socket_folder


def as_superuser(database, *statements):
    with psycopg.connect(host=str(socket_folder()), port=5432, user="postgres", dbname=database, autocommit=True) as db:
        for statement in statements:
            db.execute(statement)


def url(*, role, database):
    return f"postgresql://{role}:hunter2@{quote(str(socket_folder()), safe='')}/{database}"
