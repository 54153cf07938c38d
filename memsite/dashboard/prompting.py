"""What the recall playground and the overview show of context and answers."""

from collections.abc import Mapping
from typing import Any

from conflicts.context import build_context
from memories.answering.service import answer_question
from memories.context.records import ContextRequest
from memories.engines.base import EngineError
from memories.models import Person
from memories.recall import RecallRequest
from memsite.dashboard.labels import choices


def try_prompt(person: Person, request: ContextRequest) -> dict[str, Any]:
    """The block and the answer, as the API would give them. Neither counts as use."""
    tried = {"block": build_context(space=person.space, person=person, request=request, counts_as_use=False)}
    asked = RecallRequest(query=request.recall.query, conversation=request.recall.conversation)
    try:
        answer = answer_question(
            space=person.space, person=person, request=asked, alias=request.alias, counts_as_use=False
        )
    except EngineError as error:
        return tried | {"failure": str(error)}
    return tried | {"answer": answer}


def tier_shares(totals: Mapping[str, int]) -> dict[str, Any]:
    counts = [(name, totals.get(f"tier:{tier}", 0)) for tier, name in choices("tier")]
    hits = totals.get("cache:hit", 0)
    return {
        "counts": counts,
        "total": sum(count for _name, count in counts),
        "hits": hits,
        "lookups": hits + totals.get("cache:miss", 0),
    }
