from conflicts.models import Conflict, Job
from tests.admin import notices, text
from tests.console import furnish


def test_tables_columns_values_and_notices_are_in_chinese(curator, user):
    rows = furnish(user)
    curator.client.post("/language/", {"language": "zh-hans"})
    page = text(curator.list(Conflict)) + text(curator.open(rows.job))
    assert not [word for word in ("数据后台", "用户与记忆", "判定者", "尝试次数", "失败") if word not in page]
    assert "已完成 1 项" in notices(curator.select("retry", rows.job))[0]
    assert "排队中" in text(curator.list(Job))
