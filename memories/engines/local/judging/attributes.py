"""Well-known attributes of which a person has one at a time, however the sentence puts it."""

import re
from typing import NamedTuple

from memories.engines.local.judging.lexicon import Word
from memories.engines.local.judging.values import Value


class Attribute(NamedTuple):
    """Each group of `pattern` can hold the value. A `strict` attribute needs no word of change to be replaced."""

    key: str
    names: tuple[str, str]
    pattern: re.Pattern[str]
    strict: bool


_END = r"(?=$|[,.;!(]| (?:now|and|but|with|for|since|as|in|on|at|from|last|this|these|because|so|after|near|to|again|a|is)\b)"
_NAME = rf"(?!(?:an?|the|my|his|her|their|user|home|night|least)\b)([^,.;!]{{2,40}}?){_END}"
_ANY = rf"([^,.;!]{{2,40}}?){_END}"
_IS = r"(?: is|:| has changed to| changed to)(?: now)?"
_WORDS = r"([^,，。;；]{2,20})"
_FEW = r"([^,，。;；在]{2,16}?)"


def _attribute(key: str, english: str, chinese: str, *patterns: str, strict: bool = True) -> Attribute:
    return Attribute(key, (english, chinese), re.compile("|".join(patterns), re.ASCII), strict)


ATTRIBUTES = (
    _attribute(
        "residence",
        "place of residence",
        "居住地",
        rf"\b(?:lives?|living|resides?|based|settled|settling)(?: now| here| down| permanently)? in {_NAME}",
        rf"\b(?:moved|relocated|emigrated|move)(?: back| house| out| over| here)?(?: from [^,.;]{{2,30}}?)? to {_NAME}",
        rf"\b(?:new (?:home|house|place|flat|apartment) (?:is )?in|home is(?: now)?(?: in)?) {_NAME}",
        r"\b([a-z]+) is (?:now )?(?:user's |my )?(?:new )?home\b",
        rf"(?:(?<![记抓保撑])住在|定居在?|现居|常住|(?<![老国大专商厂卖买])家在|[搬](?:家到|到|去|来|回)|移居到?){_WORDS}",
        rf"(?:现在|目前|用户|我)住(?![院宿的]){_WORDS}|在{_FEW}(?:定居|安家|生活|常住|住)(?![院宿酒])",
    ),
    _attribute(
        "hometown",
        "home town",
        "老家",
        rf"\b(?:(?:is|am|comes?)(?: originally)? from|grew up in|born in|home ?town{_IS}) {_NAME}",
        rf"(?:老家|家乡|籍贯|故乡)(?:其实)?[是在]?{_WORDS}",
        strict=False,
    ),
    _attribute(
        "employer",
        "employer",
        "工作单位",
        rf"\b(?:works?|working|employed|job|role|position|hired)(?: now)?(?: as [^,.;]{{2,30}}?)? (?:at|for|by) {_NAME}",
        rf"\b(?:started(?: work)? at|joined(?= [^,.;]{{2,30}} as an? )|employer{_IS}|first day at|(?:jobs|companies) to) {_NAME}",
        rf"(?:跳槽[到去]|跳到|入职|就职于|任职于|供职于|工作单位是){_WORDS}|[在去到]{_FEW}(?:上班|工作|任职|就职|入职)",
    ),
    _attribute(
        "job",
        "job",
        "职业",
        rf"\b(?:works? as|working as|job as|(?:job title|job|title|role|occupation){_IS}|promoted to|retrained as) {_ANY}",
        rf"(?:(?:职业|职位|岗位|职务)(?:现在)?[是为]|转行[做当去]|转岗[做到去]|升职[为成做]|晋升[为成]|升任){_WORDS}",
        strict=False,
    ),
    _attribute(
        "manager",
        "manager",
        "上级",
        rf"\b(?:reports? to|reporting to|(?:manager|boss|supervisor){_IS}) (?!very|so|not|really|on|in|out|off|away|\w+ing\b){_NAME}",
        r"\b([a-z]+) (?:is|became|took over as) (?:now )?(?:user's|my) (?:new )?(?:line )?(?:manager|boss|supervisor)",
        rf"(?:领导|上司|上级|主管|老板)(?:现在)?(?:是|叫|换成)(?![个一]){_WORDS}|[向跟给]{_FEW}汇报",
    ),
    _attribute(
        "name",
        "name",
        "称呼",
        rf"\b(?:(?:user's|my) name{_IS}|goes by|be called|be addressed as|call (?:me|user|them)) {_NAME}",
        rf"(?:(?:用户|我)的?名字[是叫]|(?:用户|我)叫|改名[叫为成]|[叫喊](?:用户|我)|称呼(?:用户|我)为?){_WORDS}",
    ),
    _attribute(
        "school",
        "school",
        "学校",
        rf"\b(?:stud(?:y|ies|ying) at|student at|enrolled at|transferred to|school{_IS}) {_NAME}",
        rf"(?:就读于|转学[到去]){_WORDS}|在{_FEW}(?:上学|读书|念书|就读)",
    ),
    _attribute(
        "car",
        "car",
        "座驾",
        rf"\b(?:(?:drives?|driving)(?: now)? an?|car{_IS} an?) {_ANY}",
        rf"(?:开的车?是|开一辆|现在开(?![始会])|车是|车换成|换车[,，]|换了一?辆){_WORDS}",
        strict=False,
    ),
    _attribute(
        "address",
        "address",
        "地址",
        rf"(?<!email )(?<!ip )\baddress(?:{_IS}| to) ([^;]{{4,60}})",
        r"\b(?:ship|send|deliver)\w* (?:\w+'?s? ){0,4}to (\d[^;]{4,60})",
        r"(?:(?<!邮箱)地址|[寄送]到)([^，。;]{0,24}[路街巷道区号楼室苑园厦][^，。;]{0,16})",
    ),
    _attribute(
        "tier",
        "plan",
        "套餐",
        r"\b(?:on|to|has|uses?) (?:the |an? )?(\w+) (?:plan|tier|subscription|membership|package)\b",
        r"(免费|基础|标准|专业|高级|企业|旗舰|团队|个人|家庭|商业|试用|入门)(?:版|套餐)",
    ),
)
NAMES = {attribute.key: attribute.names for attribute in ATTRIBUTES} | {"workplace": ("place of work", "工作地点")}
STRICT = frozenset(attribute.key for attribute in ATTRIBUTES if attribute.strict) | {"workplace"}
_INTRODUCES_JOB = re.compile(r"(?:\b(?:is|am|became|as)(?: now)?(?: an?)?(?: \w+){0,2} |[是当做][^，。,]{0,8})$")


def read_attributes(
    folded: str, matter: list[Word], values: list[Value], topic: list[Word]
) -> dict[str, frozenset[str]]:
    """The words of the value of each attribute that the text gives."""
    found: dict[str, frozenset[str]] = {}
    places = [value for value in values if value.kind == "place"]
    for attribute in ATTRIBUTES:
        if not (match := attribute.pattern.search(folded)):
            continue
        key, (start, end) = attribute.key, match.span(match.lastindex or 0)
        # "The meeting moved to Room B" gives nobody's residence.
        things = [word for word in topic if word.end <= match.start() and not word.part.startswith("nr")]
        if key == "residence" and things and not any("person" in word.tags for word in topic):
            continue
        if key == "employer" and any((place.start, place.end) == (start, end) for place in places):
            key = "workplace"
        items: list[Word | Value] = [
            *matter,
            *(value for value in values if key == "address" and value.kind == "number"),
        ]
        if held := frozenset(item.key for item in items if start <= item.start < end):
            found[key] = held
    for word in matter:
        if "occupation" in word.tags and word not in topic and (lead := _INTRODUCES_JOB.search(folded, 0, word.start)):
            found.setdefault("job", frozenset(held.key for held in matter if lead.start() <= held.start <= word.start))
    return found
