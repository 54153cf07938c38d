"""When these fail, docs/operating.md says how to bring the translations up to date."""

import gettext
import shutil
import subprocess
from pathlib import Path

from django.core.management import call_command

from tests.queues import dispute

CHECKOUT = Path(__file__).parents[3]
CATALOGUE = Path("memsite/dashboard/locale/zh_Hans/LC_MESSAGES/django.po")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def read(compiled):
    with compiled.open("rb") as file:
        return {source: text for source, text in gettext.GNUTranslations(file)._catalog.items() if source}


def test_every_message_is_translated_and_no_translation_is_left_over(tmp_path, monkeypatch, settings):
    for folder in ("api", "conflicts", "memories", "memsite", "templates"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "*.npz"))
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / CATALOGUE.parents[2]]
    call_command("makemessages", locale=["zh_Hans"], verbosity=0)
    for fault in ("--untranslated", "--only-fuzzy", "--only-obsolete"):
        assert run("msgattrib", fault, CATALOGUE).partition("\n\n")[2] == ""


def test_the_compiled_catalogue_is_up_to_date(tmp_path):
    run("msgfmt", "--check-format", "-o", tmp_path / "fresh.mo", CHECKOUT / CATALOGUE)
    assert read(CHECKOUT / CATALOGUE.with_suffix(".mo")) == read(tmp_path / "fresh.mo")


def test_the_language_switch_translates_pages_and_refusals(curator, user):
    conflict = dispute(user, "User rents in Leeds.", "User rents in York.")
    curator.client.post("/language/", {"language": "zh-hans"})
    assert "保留新的" in curator.text("conflicts/")
    assert "发生了变化" in curator.notices("conflicts/decide/", item=f"{conflict.pk}:9", choice="new")
