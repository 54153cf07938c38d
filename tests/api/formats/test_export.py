import csv
import io

from django.apps import apps

from api.formats.tables import COLUMNS_LEFT_OUT, MODELS_LEFT_OUT, TABLES
from memories.models import Owned


def test_every_table_and_column_of_user_data_is_exported_or_knowingly_left_out():
    owned = {model for model in apps.get_models() if issubclass(model, Owned) and not model._meta.proxy}
    assert owned == {*(table.model for table in TABLES), *MODELS_LEFT_OUT}
    for table in TABLES:
        assert {field.name for field in table.model._meta.fields} - COLUMNS_LEFT_OUT <= set(table.columns), table.name


def test_an_export_holds_the_users_own_data_and_no_vectors_or_digests(user, outsider):
    user.say("I keep bees on the roof.", id="m1", conversation="hobbies")
    outsider.say("I play the oboe.")
    export = user.call("GET", "/export")
    assert (export["format"], export["version"], export["user"]) == ("memsite", 1, "ana")
    (message,), (memory,), (source,) = export["messages"], export["memories"], export["sources"]
    assert (message["key"], message["content"], message["reading"]) == ("m1", "I keep bees on the roof.", "done")
    assert (source["memory"], source["message"]) == (memory["id"], message["id"])
    assert not {"vector", "digest"} & {*message, *memory}
    assert "oboe" not in str(export)


def test_an_unknown_user_exports_as_empty_tables(user):
    export = user.call("GET", "/export")
    assert [export[table.name] for table in TABLES] == [[]] * len(TABLES)
    assert user.person is None


def test_memories_download_as_csv_in_which_no_cell_is_a_formula(user):
    user.add("=SUM(A1) is 用户's favourite formula.")
    response = user.send("GET", "/export?format=csv")
    (row,) = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    assert (row["content"], row["status"]) == ("'=SUM(A1) is 用户's favourite formula.", "active")
    assert response["Content-Type"] == "text/csv; charset=utf-8"
