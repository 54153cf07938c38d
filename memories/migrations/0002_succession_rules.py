from django.db import migrations

RULES = """
CREATE FUNCTION memsite_check_succession() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    outer_scope text := coalesce(current_setting('memsite.everyone', true), '');
    checked uuid;
BEGIN
    -- This runs at commit, when the scope that made the change may have ended.
    PERFORM set_config('memsite.everyone', 'on', true);
    IF TG_TABLE_NAME = 'memories_memory' THEN
        checked := NEW.id;
    ELSE
        checked := coalesce(OLD.old_id, NEW.old_id);
        IF EXISTS (
            WITH RECURSIVE later(id) AS (
                SELECT new_id FROM memories_link WHERE id = NEW.id
                UNION SELECT link.new_id FROM memories_link link JOIN later ON link.old_id = later.id
                WHERE link.person_id = NEW.person_id
            ) SELECT FROM later WHERE id = NEW.old_id
        ) THEN
            RAISE check_violation USING MESSAGE = 'a memory cannot succeed itself';
        END IF;
    END IF;
    IF EXISTS (
        SELECT FROM memories_memory memory WHERE id = checked AND (status = 'superseded') <> EXISTS (
            SELECT FROM memories_link WHERE person_id = memory.person_id AND old_id = memory.id
        )
    ) THEN
        RAISE check_violation USING MESSAGE = 'a memory is superseded exactly when it has a successor';
    END IF;
    PERFORM set_config('memsite.everyone', outer_scope, true);
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER link_is_sound AFTER INSERT OR DELETE OR UPDATE OF old_id, new_id ON memories_link
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION memsite_check_succession();
CREATE CONSTRAINT TRIGGER born_superseded AFTER INSERT ON memories_memory
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.status = 'superseded')
    EXECUTE FUNCTION memsite_check_succession();
CREATE CONSTRAINT TRIGGER status_is_sound AFTER UPDATE OF status ON memories_memory
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.status <> OLD.status)
    EXECUTE FUNCTION memsite_check_succession();
"""


class Migration(migrations.Migration):
    dependencies = [("memories", "0001_initial")]
    operations = [migrations.RunSQL(RULES, "DROP FUNCTION memsite_check_succession CASCADE")]
