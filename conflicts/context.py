"""Everything between a user's message and the model call. It stands here because it reads the gate's queues."""

import time
from dataclasses import replace

from memories.context.block import Block
from memories.context.records import Context, ContextRequest
from memories.context.settings import ContextSettings
from memories.language import language_of
from memories.language.tokens import estimate_tokens
from memories.models import Person, Space
from memories.recall import recall_memories, record_use


def build_context(
    *, space: Space, person: Person | None, request: ContextRequest, counts_as_use: bool = True
) -> Context:
    """The context for a turn. `person` is None for a user who has not written yet."""
    began = time.perf_counter()
    settings = ContextSettings()
    profile = settings.profile_for(request.model)
    if person is None:
        return Context(text="", tokens=0, placement=profile.placement, memories=[], confirm=[], history=[])
    recall = replace(request.recall, limit=request.limit or profile.limit).in_zone(space.settings.zone)
    found = recall_memories(person=person, request=recall, counts_as_use=False)
    block = Block(budget=request.budget(settings), language=language_of(recall.query))
    shown = block.add_memories(found, zone=space.settings.zone)
    if counts_as_use:
        record_use(person=person, request=recall, memories=shown, began=began)
    text = block.text
    return Context(
        text=text, tokens=estimate_tokens(text), placement=profile.placement, memories=shown, confirm=[], history=[]
    )
