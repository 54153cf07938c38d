"""Small files in the shapes that other tools save."""

import io
import json
import zipfile

from tests.fixtures import run_jobs

MARCH = 1_709_283_600  # 2024-03-01T09:00:00Z


def node(key, parent, role, text, seconds=0, **fields):
    content = {"content_type": "text", "parts": [text]}
    message = {"id": key, "author": {"role": role}, "create_time": MARCH + seconds, "content": content} | fields
    return {key: {"id": key, "parent": parent, "message": message}}


def chatgpt(name, *nodes, **fields):
    mapping = {"root": {"parent": None, "message": None}} | {key: n for one in nodes for key, n in one.items()}
    return {"conversation_id": name, "create_time": MARCH, "mapping": mapping, "current_node": [*mapping][-1]} | fields


def chat(*texts, **fields):
    roles = ("user", "assistant")
    return {"messages": [{"role": roles[n % 2], "content": text} for n, text in enumerate(texts)]} | fields


def lines(*records):
    return "\n".join(record if isinstance(record, str) else json.dumps(record) for record in records).encode()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return file.getvalue()


def bring(user, file):
    """Import the file and let its job finish."""
    answer = user.call("POST", "/import", file)
    run_jobs()
    assert user.call("GET", f"/jobs/{answer['job']['id']}")["status"] == "done"
    return answer


def refusal(user, file, status=400):
    response = user.send("POST", "/import", file)
    assert response.status_code == status, response.content
    return response.json()["error"]["message"]


def stored(user, column="content"):
    messages = sorted(user.call("GET", "/export")["messages"], key=lambda message: (message["at"], message["id"]))
    return [message[column] for message in messages]
