"""What a model wrote, before anybody reads it: not too long, no invented promise, no live ping or link."""

import re
from collections.abc import Iterable

from core.guardrails import personal_data
from core.guardrails.phrases import folded, phrases
from core.guardrails.verdict import Verdict

_PING = re.compile(r"@(?=[\w!&])")
_BROADCAST = re.compile(r"<(?=[!#][\w^])")
_SCHEME = re.compile(r"\b[a-z][a-z0-9+]{1,15}://|\bmailto:", re.A | re.I)
_ADDRESS = re.compile(
    r"""(?<=://) [^\s/]+
      | \b www \. [\w.-]+
      | (?<![\w.-]) (?:[\w-]{1,63}\.){1,8} (?:com|net|org|info|biz|xyz|app|dev|io|ai|co|gg|ly|me|jp|uk|ru|cn) \b""",
    re.A | re.X,
)
_END_OF_CLAUSE = re.compile(r"[.,;:!?\n。、]|$")


def check(text: str, *, limit: int, facts: Iterable[str] = ()) -> Verdict:
    """A promise passes only if one of the venue's `facts` makes it in the same words.

    Pings and links are no grounds for a retry: `disarm` deals with them.
    """
    if len(text) > limit:
        return Verdict("long_answer", {"length": len(text), "limit": limit})
    plain, held = folded(text), [folded(fact) for fact in facts]
    for match in phrases("promise").finditer(plain):
        end = _END_OF_CLAUSE.search(plain, match.end())
        claim = plain[match.start() : end.start() if end else None].strip()
        if not any(_asserts(fact, claim) for fact in held):
            return Verdict("promise", {"words": claim})
    return personal_data.check(text)


def disarm(text: str) -> str:
    """Still readable, but no client will ping or link it. Disarming twice changes nothing more."""
    text = _ADDRESS.sub(lambda match: re.sub(r"(?<!\[)\.(?=\w)", "[.]", match[0]), text)
    return _BROADCAST.sub("＜", _PING.sub("＠", _SCHEME.sub("", text)))


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, cut after a sentence or else a word where one ends near the limit."""
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    if (sentence := re.match(r"(?s).*(?:[.!?](?=\s)|[。！？])", head)) and sentence.end() > limit // 2:
        return sentence[0]
    words = head.rpartition(" ")[0]
    return (words if len(words) > limit // 2 else head).rstrip() + "…"


def _asserts(fact: str, claim: str) -> bool:
    """The fact "no free parking" holds the words "free parking", and promises the opposite."""
    before, found, _ = fact.partition(claim)
    return bool(found) and not re.search(r"\b(no|not|never|without)\b|n't", _END_OF_CLAUSE.split(before)[-2])
