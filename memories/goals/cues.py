"""The wording of an aim, of a refusal or preference, and of a request for help, in both languages."""

import re
from typing import Literal

from memories.language.folding import fold

Stance = Literal["refuses", "prefers"]

_WISH = (
    r"(?:wants?|plans?|hopes?|aims?|intends?|would (?:like|love)|(?:has )?decided|needs?"
    r"|(?:is|are|has been|have been) (?:\w+ly )?(?:trying|planning|hoping|aiming|looking|determined|working|going))"
    r"(?: \w+ly)? to(?: \w+ly)?"
)
_LONG_DEEDS = r"""become|learn(?!\ (?:the\ (?:result|outcome|answer|truth)|wh\w+|if|more))|master
    |lose\ (?:\w+\ )?(?:weight|\d\w*)|(?:quit|give\ up|stop)\ (?:\w+ing|sugar|alcohol|their\ job)
    |save|pay\ (?:off|down)|retire|emigrate|qualify|graduate|relocate|speak\ \w+\ fluently
    |(?:put|send)\ their\ \w+\ (?:through|to)\ (?:college|university|school)|have\ (?:a\ baby|kids|children)
    |(?:find|land)\ an?\ (?:\w+\ ){0,2}(?:job|role)|build\ (?:muscle|wealth|(?:an?|the)\ (?:\w+\ )?habit)
    |pass\ (?:[\w-]+\ ){0,3}(?:exams?|tests?|bar|certification|ielts|toefl)
    |get\ (?:into|fit|in\ shape|out\ of\ debt|promoted|better\ at|certified
        |(?:their|an?)\ (?:\w+\ )?(?:degree|licen[cs]e|phd|job))
    |(?:buy|own)\ (?:an?|their)\ (?:\w+\ ){0,2}(?:house|home|flat|apartment|place|farm|property)
        |be\ (?:fluent|debt|able)
    |(?:start|open|launch|build|found|grow|expand|set\ up)\ (?:up\ )?(?:an?|their)\ (?:[\w-]+\ ){0,2}
        (?:business|company|startup|shop|store|studio|cafe|bakery|restaurant|family|career|fund|house|practice|brand
        |school)
    |(?:run|finish|complete|do)\ (?:an?|their|the)\ (?:[\w-]+\ ){0,2}(?:marathon|triathlon|ironman|10k|degree|phd
        |thesis|novel)
    |(?:write|publish)\ (?:an?|their)\ (?:\w+\ )?(?:book|novel|memoir)|(?:change|switch)\ careers?|move\ abroad|adopt
    |(?:move|switch|break|transition)\ into|improve\ their|pursue"""
_HORIZON = r"""some\ ?day|one\ day|eventually|long[-\ ]term|(?:with)?in\ (?:the\ next\ )?\w+\ (?:years|months)
        |within\ a\ year
    |by\ (?:the\ (?:end\ of\ )?|age\ )?(?:next\ |this\ )?(?:year|summer|spring|winter|autumn|\d{4}(?!-\d\d-)
        |[3-9]\d\b|time\ they)|before\ they\ turn|in\ 20\d\d\b(?!-)|(?:this|next)\ year"""
_ZH_WISH = "想|打算|计划|希望|准备|决定|争取|立志|开始|(?<![主重需只])要"
# 在 also opens a place, so the deed must follow at once, or after whom it is for.
_ZH_UNDERWAY = "(?<![现住实])在(?:努力|认真|[给为帮][^，。]{1,6}?)?"
_ZH_INSTITUTION = "[院局部所园]|公司|中介|机构|团队|过"
_ZH_LONG_DEEDS = """规划|养老|退休|转型|读[研博]|出国[读深]|[要生](?:个?孩子|二胎|宝宝)|养成
    |[找换](?:份|个)?新?工作|升职
    |(?:提高|提升)[^，。]{0,6}(?:水平|能力|成绩|口语)|练好
    |教育金|[攒存](?:钱|够|下|[一点些笔]|首付|教育金|养老)|买(?:一?[套个])?房|减[肥重脂到]
        |[减瘦]掉?\\ ?[\\d十二三]|增肌|戒[烟酒]|备[考孕战]|考[研公编博上下过取]|考.{0,6}(?:证|雅思|托福|驾照)
    |转行|创业|开一?[家个间].{0,6}(?:店|馆|公司|工作室)|留学|移民|提前退休|还清|成为|学会|学好|自学|练出
        |跑.{0,4}(?:马拉松|[半全]马)|[写出]一?本|财[务富]自由|(?<![大中小上放开同数化科医文哲留教入])学(?![校生期费院历姐长区])"""
_AIM = re.compile(
    rf"""\b(?:goal|aim|dream|ambition|resolution)\b[\w\ ]{{0,24}}\ is\b|\bdreams?\ of\b
    |\b(?:is|are|been|started)\ (?:(?:\w+ly|now|also|still)\ )?(?:saving\ (?:up|for|to|towards?|money)
        |(?:putting|setting)\ (?:money\ )?(?:aside|away)|working\ towards?
        |(?:training|studying|revising)\ (?:for|to\ (?:be|become|get|pass|run|qualify)\b)
        |(?:trying\ for\ a\ baby|looking\ for\ an?\ (?:\w+\ )?job|job[-\ ]hunting|paying\ (?:off|down))
        |building\ (?:up\ )?(?:an?|their)\ (?:\w+\ )?(?:fund|savings|business|career)
        |working\ on\ (?:getting|becoming|improving|losing|paying|saving)
        |preparing\ for\ (?!(?:(?:an?|the|their)\ )?(?:meeting|call|trip|party|dinner|bed|work|class))
        |learning\ (?!and|that|a\ lot|so\ much|about)
        |planning\ (?:for\ )?(?:their|an?)\ (?:[\w']+\ ){{0,2}}(?:retirement|wedding|future|career|education|college))
    |\b{_WISH.replace(" ", "[ ]")}\ (?:(?:{_LONG_DEEDS})\b|.{{0,100}}\b(?:{_HORIZON}))
    |(?:目标|梦想|理想|心愿|愿望)[是：:]
    |(?:(?:{_ZH_WISH})[^，。]{{0,12}}?|{_ZH_UNDERWAY})(?:{_ZH_LONG_DEEDS})(?!{_ZH_INSTITUTION})
    |(?:\d{{4}}|[今明])年(?:要|想|争取)[^，。]{{0,4}}(?:完|到|够)
    |(?:想|打算|计划|希望|争取)[^。]{{0,8}}(?:年内|年之内|年后|岁前|岁之前|将来|未来|长期)
        |(?:年内|年之内|将来|未来)[^，。]{{0,4}}(?:想|打算|计划|希望|争取)""",
    re.VERBOSE,
)
_NO_AIM = re.compile(
    r"\b(?:not|never|no longer|gave up|given up|stopped|used to|wanted)\b|n't\b"
    r"|\bsave (?:the|this|it|time|a (?:file|copy))\b"
    r"|[不没](?:想|打算|准备|再|考|学)|放弃|以前|曾经|[上大中小开放同数化]学(?![会好])(?!.*(?:攒|存|规划|考))"
)
_SOMEBODY_ELSE = re.compile(
    r"user's (?!\w*\s?(?:goal|aim|dream|ambition|resolution|plan|long|new year|family|team"
    r"|company))\w+ (?!and\b)|用户的(?!.{0,6}(?:目标|梦想|理想|心愿|愿望|计划|团队|公司))"
)
_STANCES: dict[Stance, re.Pattern[str]] = {
    "refuses": re.compile(
        r"\b(?:(?:not|never|no longer) (?:\w+ )?(?:want|like|consider\w*|interested|keen|willing|comfortable|stand"
        r"|touch\w*|accept|trust|enjoy|a fan|go(?:ing)? (?:for|near))"
        r"|will not|would (?:not|never)|rather not|refuses?|avoids?|hates?|dislikes?|rul(?:es?|ed) out|wants? no"
        r"|steers? clear|stays? away"
        r"|out of the question|deal-?breaker|off the table|not for user"
        r"|too (?:risky|expensive|pricey|far|slow|hard|volatile|boring))\b"
        r"|不(?:太|怎么|会|再)?(?:考虑|要(?!紧)|想|喜欢|接受|愿意?|碰|买|选|打算|敢|能接受|感兴趣)|拒绝|讨厌|排斥"
        r"|受不了|接受不了|没兴趣|免谈|就算了|太[高贵远大难慢]"
    ),
    "prefers": re.compile(
        r"\b(?:prefers?|preferred|would rather|likes?(?! to know)|loves?|enjoys?|favou?rs?|favou?rite"
        r"|leans? towards?|leaning|cares? (?:most )?about|insists?"
        r"|only wants?|wants? (?:an?|some\w*|it|low|to (?:keep|stay|stick))|matters?|priority|must (?:be|have)"
        r"|has to (?:be|have)|works best|is keen)\b"
        r"|喜欢|偏好|偏向|倾向|偏爱|看重|在意|在乎|宁[愿可]|优先|首选|最好|只[考想要买选]|想要|希望|习惯|更[想愿]"
        r"|为主|必须|一定要|最重要"
    ),
}
_ASKS = re.compile(
    r"[?]|^(?:how|what|which|where|should|can you|could you|help me|any )|怎么|如何|什么|哪|多少|吗|帮我|推荐"
)
# Friendly chat is full of questions too, but they are about the listener, or about nothing that lasts.
_IDLE_QUESTION = re.compile(
    r"\b(?:(?<!can )(?<!could )(?<!would )you(?! (?:recommend|suggest|think i|help))|your|ya|u|weather"
    r"|forecast|joke|news|translate|what time|right\?)"
    r"|你(?!觉得|能|可以|推荐|建议|帮)|天气|下雨|笑话|新闻|翻译|几点|吃什么|吃啥"
)


def states_aim(statement: str) -> bool:
    folded = fold(statement)
    return bool(_AIM.search(folded)) and not _NO_AIM.search(folded) and not _SOMEBODY_ELSE.match(folded)


def stance_of(statement: str) -> Stance | None:
    folded = fold(statement)
    return next((stance for stance, pattern in _STANCES.items() if pattern.search(folded)), None)


def seeks_help(sentence: str) -> bool:
    folded = fold(sentence)
    return bool(_ASKS.search(folded)) and not _IDLE_QUESTION.search(folded)
