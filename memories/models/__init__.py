from memories.models.askings import Asking
from memories.models.chat import Conversation, Message, Span
from memories.models.goals import FollowUp, GoalCorrection
from memories.models.installation import Installation
from memories.models.memories import Assertion, Link, Memory, Source
from memories.models.people import Alias, AuditEntry, Owned, Person
from memories.models.recalls import RecallEntry
from memories.models.spaces import Membership, Space, Tally

__all__ = [
    "Alias",
    "Asking",
    "Assertion",
    "AuditEntry",
    "Conversation",
    "FollowUp",
    "GoalCorrection",
    "Installation",
    "Link",
    "Membership",
    "Memory",
    "Message",
    "Owned",
    "Person",
    "RecallEntry",
    "Source",
    "Space",
    "Span",
    "Tally",
]
