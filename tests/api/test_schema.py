from memories.records import MemoryRecord


def test_a_constraint_needs_only_the_keys_that_every_kind_has():
    schema = MemoryRecord.model_json_schema(mode="serialization")
    assert schema["$defs"]["Constraint"]["required"] == ["kind", "text"]
