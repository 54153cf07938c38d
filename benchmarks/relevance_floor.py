"""How often an unrelated question recalls anything, and how often an indirect one finds its memory.

Run `python -m benchmarks.relevance_floor` in a checkout. MEMSITE_EMBEDDING_MODEL chooses another model.
"""

import tomllib
from pathlib import Path
from statistics import mean

import httpx

from tests.service import temporary_service, wait_until


def tell(client: httpx.Client, user: str, texts: list[str]) -> None:
    messages = [{"role": "user", "content": text, "conversation": str(number)} for number, text in enumerate(texts)]
    job = client.post(f"/users/{user}/messages", json={"messages": messages}).raise_for_status().json()["job"]
    wait_until(lambda: client.get(f"/users/{user}/jobs/{job['id']}").json()["status"] == "done")


def recall(client: httpx.Client, user: str, query: str) -> list[str]:
    answer = client.post(f"/users/{user}/recall", json={"query": query}).raise_for_status().json()
    return [memory["content"] for memory in answer["memories"]]


def main() -> None:
    cases = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    recalled: dict[str, list[bool]] = {"unrelated": [], "unanswerable": []}
    indirect = []
    with temporary_service() as service, service.start().client(service.new_key()) as client:
        for number, case in enumerate(cases["users"]):
            user = f"user-{number}"
            tell(client, user, case["says"])
            for kind, outcomes in recalled.items():
                outcomes += [bool(recall(client, user, query)) for query in cases[kind][case["language"]].splitlines()]
            indirect += [word in " ".join(recall(client, user, query)) for query, word in case["indirect"]]
    for kind, outcomes in recalled.items():
        print(f"{kind} questions that recall anything: {mean(outcomes):.1%} of {len(outcomes)}")
    print(f"indirect questions that find their memory: {mean(indirect):.1%} of {len(indirect)}")


if __name__ == "__main__":
    main()
