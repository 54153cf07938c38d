import re
import subprocess
import sys

from tests.service import CHECKOUT, remember


def test_a_wheel_installed_outside_the_checkout_serves_styled_pages_and_remembers(service):
    target = service.folder / "installed"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target, CHECKOUT]
    subprocess.run(install, check=True)
    service.program = [str(target / "bin" / "memsite")]
    service.env["PYTHONPATH"] = str(target)
    assert str(target) in service.run("shell", "-v0", "-c", "import memories; print(memories.__file__)").stdout

    client = service.start().client(service.new_key())
    remember(client, "ada", "I own a canoe.", "我对芒果过敏。")
    assert len(client.get("/users/ada/memories").json()["results"]) == 2
    page = service.get("/admin/", follow_redirects=True).raise_for_status()
    sheets = re.findall(r'href="(/static/[^"]+\.css)', page.text)
    own = [f"/{path.relative_to(CHECKOUT)}" for path in (CHECKOUT / "static").rglob("[!.]*.*")]
    assert {service.get(path).status_code for path in sheets + own} == {200}
