"""Whether what a model gives as a restaurant's or a guest's name is one, and is in the guest's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from core.reading.reading import Details
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, Claim, Doubt, Fault
from core.reading.workflows.evidence import COUNTED, Evidence
from core.reading.workflows.quotes import Original
from core.reading.workflows.schemas import Command

_LONGEST = 60
_A_WORD = 4
"""So many Japanese characters may be one common word."""
_ALIKE_IN_FULL = 50
_ALIKE_RESPELT = 70
_BRACKETS = str.maketrans("", "", "「」『』")
_SPELT_OUT = re.compile(r"\b\w(?:[- ]\w){2,}\b")


@dataclass(frozen=True)
class NameChecks:
    evidence: Evidence
    briefing: Briefing
    commands: Sequence[Command]
    """The whole answer."""

    def restaurant(self, claim: Claim) -> Details:
        evidence = self.evidence
        if claim.value.lower() == "other":
            return Details(rejected=frozenset({"restaurant"}))
        wanted = (claim.value or evidence.original[claim.hull]).casefold()
        names = {alias.casefold(): v.name for v in evidence.context.listed for alias in (v.name, *v.aliases)}
        known = {table.restaurant.casefold(): table.restaurant for table in self.briefing.tables if table.restaurant}
        if name := (known | names).get(wanted):
            is_named = name in (evidence.whole.restaurant, evidence.alone(evidence.original[claim.hull]).restaurant)
            verbs = [each.do for each in self.commands]
            is_the_other = wanted in names and verbs.count("restaurant") == verbs.count("book") > 1  # "at yours"
            if not (is_named or is_the_other or evidence.has_unknown(claim.spans)):
                fault = "the words do not name this restaurant."
                is_ours = len(evidence.context.listed) == 1 and wanted in names and not evidence.fields_in(claim.spans)
                raise Doubt(fault, replace(claim, details=Details(restaurant=name))) if is_ours else Fault(fault)
            return Details(restaurant=name)
        if self._is_rearranged(claim) or self._was_named_earlier(claim):
            return Details(restaurant=claim.value)
        name = self._spelling(self._as_written(claim)).translate(_BRACKETS)
        if (listed := evidence.as_answer(name, "restaurant").restaurant) in names.values():
            return Details(restaurant=listed)
        if len(in_full := {venue for alias, venue in names.items() if _is_short_for(name, alias)}) == 1:
            return Details(restaurant=in_full.pop())
        # Any words can pass for a name, and a false one would send the booking elsewhere.
        is_doubtful = name.islower() and "restaurant" not in evidence.context.asked
        return Details(restaurant=name, unsure=frozenset({"restaurant"} if is_doubtful else ()))

    def guest(self, claim: Claim) -> Details:
        """A name may be spelt out, or be a word such as Friday or May, if no other command wants that word."""
        name, words = claim.value, self.evidence.original[claim.hull]
        is_spelt_out = any(_letters(found) == _letters(name) for found in _SPELT_OUT.findall(words))
        is_introduced = name[:1].isupper() and name in words and (" " in name or words != name)
        is_plain = is_introduced and not re.search(r"\d", name) and not self._is_wanted(claim)
        pieces = re.findall(r"\w+", name)  # 山本商事 高橋, from 山本商事の高橋
        is_pieced = len(pieces) > 1 and name not in words and all(piece in words for piece in pieces)
        is_pieced = is_pieced and self.evidence.has_unknown(claim.spans) and not self._is_wanted(claim)
        is_known = is_plain or is_pieced or self._is_respelt(claim) or self._was_named_earlier(claim)
        stands = len(name) <= _LONGEST and (is_spelt_out or is_known)
        return Details(guest_name=name if stands else self._spelling(claim))

    def _is_wanted(self, claim: Claim) -> bool:
        others = (_letters(each.words) for each in self.commands if each.do in FIELDS and each.do != claim.do)
        return any(words in _letters(claim.value) or _letters(claim.value) in words for words in others)

    def _is_respelt(self, claim: Claim) -> bool:
        """The name in hand, after "with a ph" or "there's an e on the end"."""
        known = self.evidence.context.guest_name
        is_alike = fuzz.ratio(claim.value.casefold(), known.casefold()) >= _ALIKE_RESPELT
        return is_alike and claim.value not in ("", known) and self.evidence.has_unknown(claim.spans)

    def _is_rearranged(self, claim: Claim) -> bool:
        """It is made of the quoted words and the name in hand, as "Noma Kyoto" is of "Noma, the one in Kyoto"."""
        original, in_hand = self.evidence.original, Original(self.evidence.context.restaurant_in_hand or "")
        words = claim.value.replace("の", " ").split()
        quoted = [word for word in words if any(map(claim.hull.holds, original.places(word)))]
        are_all_said = bool(quoted) and all(word in quoted or in_hand.places(word) for word in words)
        is_a_name = not claim.value[:1].islower() and len(claim.value) <= _LONGEST and not original.places(claim.value)
        return is_a_name and are_all_said and self.evidence.has_unknown(claim.spans)

    def _was_named_earlier(self, claim: Claim) -> bool:
        """The "it" of "book it" may be a restaurant that the guest named a turn ago, as "the same" may be a guest."""
        earlier = any(Original(guest).places(claim.value) for guest, _ in self.briefing.turns)
        is_a_name = len(claim.value) <= _LONGEST and not self.evidence.is_familiar(claim.value)
        return earlier and is_a_name and not self.evidence.original.places(claim.value)

    def _as_written(self, claim: Claim) -> Claim:
        """A model may write a nickname out in full. The guest's own words for it then stand in."""
        evidence = self.evidence
        if not claim.value or evidence.original.places(claim.value):
            return claim
        name = evidence.as_answer(evidence.original[claim.hull], "restaurant").restaurant or ""
        return replace(claim, value=name) if fuzz.ratio(name, claim.value) >= _ALIKE_IN_FULL else claim

    def _spelling(self, claim: Claim) -> str:
        """The guest's own."""
        evidence, original = self.evidence, self.evidence.original
        places = original.places(claim.value) if claim.value else [claim.hull]
        places = [place for place in places if claim.hull.holds(place)] or places
        is_a_guest = claim.do == "name" and not claim.value.isascii()  # whose kana may spell everyday words by chance
        name = original[places[0]] if places and (is_a_guest or not original.splits_word(places[0])) else ""
        if not (2 if name.isascii() else 1) <= len(name) <= _LONGEST:
            raise Fault("the value must be a name that stands in the message.")
        is_known = name in (evidence.whole.restaurant, evidence.whole.guest_name)
        held = sum(bool(evidence.sources(field, places[:1])) for field in COUNTED)
        holds_values = held > (0 if name.islower() else 1)  # "Two Brothers" is a name, and "my brothers" is not
        if is_known or not (holds_values or (evidence.is_familiar(name) and not is_a_guest)):
            return name
        is_shaped = (name.istitle() and " " in name) if name.isascii() else len(name) > _A_WORD
        is_introduced = is_shaped or name != original[claim.hull]
        is_misplaced = name.islower() or holds_values or self._is_wanted(claim)
        if claim.do == "restaurant" and is_introduced and not is_misplaced:
            if "restaurant" in evidence.context.asked:
                return name
            raise Doubt("these words are no name.", replace(claim, details=Details(restaurant=name)))
        raise Fault("these words are no name.")


def _is_short_for(name: str, alias: str) -> bool:
    """As "the Otter" is for "The Silver Otter"."""
    return name.casefold().startswith("the ") and alias.endswith(name.casefold().removeprefix("the"))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
