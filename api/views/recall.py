from typing import Annotated

from django.urls import path
from pydantic import Field

from api.inputs import Body, Limit, Name, Text, Time
from api.operations import Call, operation, route
from memories.recall import (
    FoundMessage,
    RecalledMemory,
    RecallRequest,
    recall_memories,
    search_messages,
)
from memories.records import Record
from memories.statements import MemoryType

AskedAt = Annotated[Time | None, Field(description="When it is asked, which decides what “last week” means.")]


class RecallBody(Body):
    query: Text = Field(description="Usually the user's latest message.")
    task: Text | None = Field(None, description="What the assistant is doing. It sharpens a real question.")
    limit: Limit = 5
    conversation: Name | None = None
    types: list[MemoryType] | None = None
    as_of: Time | None = Field(None, description="Recall what held at this time.")
    at: AskedAt = None

    def as_request(self) -> RecallRequest:
        return RecallRequest(
            query=self.query,
            task=self.task or "",
            limit=self.limit,
            conversation=self.conversation,
            types=self.types or (),
            as_of=self.as_of,
            at=self.at,
        )


class SearchBody(Body):
    query: Text
    limit: Limit = 10
    conversation: Name | None = Field(None, description="Search only this conversation.")
    at: AskedAt = None


class Recalled(Record):
    memories: list[RecalledMemory]


class Found(Record):
    messages: list[FoundMessage]


@operation()
def recall(call: Call, body: RecallBody) -> Recalled:
    """The memories that bear on the query, best first. Empty when nothing is relevant."""
    request = body.as_request()
    return Recalled(memories=recall_memories(person=call.person, request=request) if call.person else [])


@operation()
def search(call: Call, body: SearchBody) -> Found:
    """The user's and the assistant's messages that best match the query, best first."""
    request = RecallRequest(query=body.query, limit=body.limit, conversation=body.conversation, at=body.at)
    return Found(messages=search_messages(person=call.person, request=request) if call.person else [])


urlpatterns = [
    path("users/<str:user>/recall", route(post=recall)),
    path("users/<str:user>/search", route(post=search)),
]
