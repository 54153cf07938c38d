import shutil

from django.core.management import call_command

from conflicts.models import Conflict, Job
from tests.admin import notices, text
from tests.console import furnish
from tests.memsite.dashboard.test_translations import CHECKOUT, read, run

CATALOGUE = "locale/zh_Hans/LC_MESSAGES/django"


def test_the_compiled_catalogue_has_every_message_and_no_other(tmp_path, monkeypatch, settings):
    monkeypatch.chdir(shutil.copytree(CHECKOUT / "memsite/admin", tmp_path / "admin"))
    settings.LOCALE_PATHS = []
    call_command("makemessages", locale=["zh_Hans"], verbosity=0)
    assert not run("msgattrib", "--untranslated", f"{CATALOGUE}.po")
    run("msgfmt", "--check-format", "-o", "fresh.mo", f"{CATALOGUE}.po")
    assert read(tmp_path / "admin/fresh.mo") == read(CHECKOUT / f"memsite/admin/{CATALOGUE}.mo")


def test_tables_columns_values_and_notices_are_in_chinese(curator, user):
    rows = furnish(user)
    curator.client.post("/language/", {"language": "zh-hans"})
    page = text(curator.list(Conflict)) + text(curator.open(rows.job))
    assert not [word for word in ("数据后台", "审核与任务", "判定者", "尝试次数", "失败") if word not in page]
    assert "已完成 1 项" in notices(curator.select("retry", rows.job))[0]
    assert "排队中" in text(curator.list(Job))
