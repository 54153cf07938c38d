"""The users of a space, and each one's memories, timeline and conversations."""

from collections import defaultdict
from typing import Any

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce, Left
from django.http import HttpResponse
from django.urls import path

from memories.models import Alias, AuditEntry, Conversation, Link, Memory, Message, Person, Source
from memsite.dashboard.filters import MemoryFilters, UserFilters
from memsite.dashboard.navigation import open_conflicts, waiting_items
from memsite.dashboard.paging import COUNT_CAP, CappedCount, page_of, position_of, total_of
from memsite.dashboard.quotes import highlight
from memsite.dashboard.visits import Visit, page

TURNS_BEFORE = 10  # shown above a message that a link points at


@page()
def users(visit: Visit) -> HttpResponse:
    filters = UserFilters(visit)
    listed = page_of(filters.narrow(visit.rows(Person)), visit.request.GET.get("after"), by="changed_at")
    theirs = {"person": OuterRef("pk")}
    # Counted in a second query, for the page's users alone.
    counted = (
        visit.rows(Person)
        .filter(pk__in=[person.pk for person in listed.rows])
        .annotate(
            memories=CappedCount(Memory.objects.across_users().filter(**theirs, status=Memory.Status.ACTIVE)),
            conflicts=CappedCount(open_conflicts(visit.space).filter(**theirs)),
            pending=CappedCount(waiting_items(visit.space).filter(**theirs)),
        )
        .order_by("-changed_at", "-pk")
    )
    return visit.render("users/list.html", "users", page=listed, people=counted, filters=filters)


@page()
def user_memories(visit: Visit, person_id: int) -> HttpResponse:
    person, filters = visit.find(Person, person_id), MemoryFilters(visit)
    rows, after = filters.narrow(Memory.objects.of(person).defer("vector")), visit.request.GET.get("after")
    listed = page_of(rows, after)
    return render_user(visit, person, "memories", page=listed, filters=filters, total=total_of(rows, listed, after))


@page()
def timeline(visit: Visit, person_id: int) -> HttpResponse:
    """Each memory on the day that it was said, with what it replaced and what people have done to it."""
    person = visit.find(Person, person_id)
    listed = page_of(Memory.objects.of(person).defer("vector"), visit.request.GET.get("after"), by="stated_at")
    replaced, acts = defaultdict(list), defaultdict(list)
    for link in Link.objects.of(person).filter(new__in=listed.rows).annotate(former=F("old__content")).order_by("id"):
        replaced[link.new_id].append(link)
    entries = AuditEntry.objects.of(person).filter(targets__has_any_keys=[str(row.pk) for row in listed.rows])
    for entry in list(entries.order_by("-id")[:COUNT_CAP])[::-1]:
        acts[entry.targets[0]].append(entry)
    events = [(memory, replaced[memory.pk], acts[str(memory.pk)]) for memory in listed.rows]
    return render_user(visit, person, "timeline", page=listed, events=events)


@page()
def conversations(visit: Visit, person_id: int) -> HttpResponse:
    person = visit.find(Person, person_id)
    messages = Message.objects.of(person).filter(conversation=OuterRef("pk"))
    rows = Conversation.objects.of(person).annotate(
        last_at=Coalesce(Subquery(messages.order_by("-at", "-id").values("at")[:1]), person.created_at),
        opening=Subquery(messages.filter(role="user").order_by("at", "id").values(text=Left("content", 120))[:1]),
        length=CappedCount(messages),
    )
    return render_user(visit, person, "conversations", page=page_of(rows, visit.request.GET.get("after"), by="last_at"))


@page()
def conversation(visit: Visit, conversation_id: int) -> HttpResponse:
    return _show_conversation(visit, visit.find(Conversation, conversation_id), visit.request.GET.get("after"))


@page()
def message(visit: Visit, message_id: int) -> HttpResponse:
    sought = visit.find(Message, message_id)
    chat = visit.find(Conversation, sought.conversation_id)
    earlier = page_of(_messages(chat).only("at"), position_of(sought, by="at"), by="at", size=TURNS_BEFORE + 1)
    return _show_conversation(visit, chat, earlier.after, sought=sought.pk)


def render_user(visit: Visit, person: Person, tab: str, **context: Any) -> HttpResponse:
    """A page under a user's heading and tabs."""
    aliases = Alias.objects.of(person).exclude(name=person.name).order_by("name")[:10]
    return visit.render(f"users/{tab}.html", "users", person=person, aliases=aliases, tab=tab, **context)


def _messages(chat: Conversation) -> Any:
    return Message.objects.of(chat.person).filter(conversation=chat).defer("vector")


def _show_conversation(visit: Visit, chat: Conversation, after: str | None, sought: int | None = None) -> HttpResponse:
    listed = page_of(_messages(chat), after, by="at", rising=True)
    sources = defaultdict(list)
    quoting = Source.objects.of(chat.person).filter(message__in=listed.rows).select_related("memory")
    for source in quoting.defer("memory__vector").order_by("start", "id"):
        sources[source.message_id].append(source)
    turns = [
        (row, highlight(row.content, sources[row.pk]), list(dict.fromkeys(span.memory for span in sources[row.pk])))
        for row in listed.rows
    ]
    return render_user(
        visit, chat.person, "conversation", chat=chat, page=listed, turns=turns, sought=sought, after=after
    )


urlpatterns = [
    path("users/", users, name="users"),
    path("users/<int:person_id>/", user_memories, name="user"),
    path("users/<int:person_id>/timeline/", timeline, name="timeline"),
    path("users/<int:person_id>/conversations/", conversations, name="conversations"),
    path("conversations/<int:conversation_id>/", conversation, name="conversation"),
    path("messages/<int:message_id>/", message, name="message"),
]
