from datetime import datetime

from django.urls import path
from pydantic import Field

from api.inputs import Filters, Limit
from api.operations import Call, operation, route
from api.paging import Page, page_of
from memories.models import Person
from memories.records import Record
from memories.scope import space_scope


class UserFilters(Filters):
    limit: Limit = 100
    after: int | None = Field(None, ge=0, le=2**53, description="Where the page starts; `next` fills it in.")


class UserRecord(Record):
    user: str
    aliases: list[str]
    created_at: datetime
    changed_at: datetime


def _user_record(person: Person) -> UserRecord:
    aliases = sorted(alias.name for alias in person.aliases.all() if alias.name != person.name)
    return UserRecord.of(person, user=person.name, aliases=aliases)


@operation(curate=True)
def list_users(call: Call, filters: UserFilters) -> Page[UserRecord]:
    with space_scope([call.space]):
        people = Person.objects.in_spaces([call.space]).prefetch_related("aliases")
        return page_of(call, people, filters.limit, filters.after, lambda rows: list(map(_user_record, rows)))


urlpatterns = [path("users", route(get=list_users))]
