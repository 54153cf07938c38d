from typing import Annotated

from django.urls import path
from pydantic import Field

from api.inputs import Limit, Name
from api.operations import Call, operation, route
from api.views.recall import RecallBody
from conflicts.context import build_context
from memories.context.records import Context, ContextRequest

Tokens = Annotated[int, Field(ge=1, le=100_000_000)]


class ContextBody(RecallBody):
    limit: Limit = Field(5, description="Without it, the profile of `model` decides.")
    max_tokens: Tokens | None = None
    window: Tokens | None = Field(None, description="The model's context window, in tokens.")
    model: Name | None = Field(None, description="The model's name, which picks one of the space's profiles.")


@operation()
def context(call: Call, body: ContextBody) -> Context:
    """A block of memories for the prompt, what to confirm with the user, and the conversation fitted to a window."""
    request = ContextRequest(
        recall=body.as_request(),
        limit=body.limit if "limit" in body.model_fields_set else None,
        max_tokens=body.max_tokens,
        window=body.window,
        model=body.model or "",
        alias=call.user,
    )
    return build_context(space=call.space, person=call.person, request=request)


urlpatterns = [
    path("users/<user>/context", route(post=context)),
]
