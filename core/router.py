"""The way of one message: is it for us, may it pass, what does it say, and which flow takes it."""

import re

from core.booking import existing
from core.conversation import acts, answers, buttons, people, talk
from core.conversation.scene import Scene
from core.flows.battle import flow as battle
from core.flows.host import commands as host
from core.flows.plan import flow as planning
from core.flows.turn import Turn
from core.guardrails.rules import MAX_LENGTH, screen
from core.guardrails.verdict import Verdict
from core.reading.builtin import language_of
from core.reading.reading import Context, Reading

_COMMAND = re.compile(r"[/／]([A-Za-z]+)\s*(.*)", re.DOTALL)
_EMOJI_CODE = re.compile(r":[a-z_+-][\w+-]*:")


class NeedsModel(Exception):
    """Undoes the transaction. The message is routed again once a model has read it."""

    def __init__(self, text: str, context: Context, builtin: Reading) -> None:
        super().__init__()
        self.text, self.context, self.builtin = text, context, builtin


def route(turn: Turn, understood: Reading | None = None) -> None:
    """`understood` is the model's reading, on the second pass."""
    message, scene = turn.message, Scene(turn)
    text = message.text.strip()
    if message.press is not None:
        if _passes(turn):
            buttons.press(turn, message.press)
    elif command := _COMMAND.fullmatch(text):
        people.speak(turn, language_of(command[2][:MAX_LENGTH]))
        if _passes(turn):
            _command(scene, command[1].lower(), command[2])
    elif not message.addressed and "<@" in text and not _speaks_of_them(scene, text):
        return  # words to somebody else
    elif message.addressed or scene.is_party:
        _converse(scene, text, understood)
    elif any(booking.group or booking.call for booking in scene.in_thread):
        _overhear(scene, text)


def _converse(scene: Scene, text: str, understood: Reading | None) -> None:
    turn = scene.turn
    reading = understood or scene.read(text[:MAX_LENGTH])
    chatter = not turn.message.addressed and reading.intent == "off_topic"
    loanword = bool(scene.draft and reading.acts and text.isascii() and text.isalpha())  # "yes", in any language's talk
    if not chatter and not loanword:
        people.speak(turn, reading.language)
    if not _passes(turn, quietly=chatter):
        return
    if not reading.acts and not any(map(str.isalnum, _EMOJI_CODE.sub("", text))) and not reading.gives_details:
        if turn.message.addressed:
            turn.flow = "help"
            turn.answer(turn.say("talk.no_words" if text else "talk.empty"))
    elif reading.refusal:
        _refuse(turn, Verdict(reading.refusal), quietly=chatter)
    elif not reading.complete and understood is None and turn.services.model:
        raise NeedsModel(text, scene.context(reading.restaurant), reading)
    elif not acts.as_anybody(scene := acts.keep_allergies(scene, reading), reading):
        talk.respond(scene, reading)


def _speaks_of_them(scene: Scene, text: str) -> bool:
    """Words such as "<@ben> is coming too, so make it 3" are for us, though they name somebody. No question is."""
    if not scene.is_party or {"?", "？"} & set(text):
        return False
    reading = scene.read(text[:MAX_LENGTH])
    counts = reading.intent == "modify" and (reading.party_size or reading.party_change)
    return bool(counts or reading.has_allergy)


def _overhear(scene: Scene, text: str) -> None:
    """Where a card has asked the whole thread, anybody may type what its buttons say. No model hears their talk."""
    reading = scene.read(text[:MAX_LENGTH])
    if (reading.complete or reading.notes or scene.tied) and _passes(scene.turn, quietly=True):
        people.speak(scene.turn, reading.language if reading.acts else None)
        acts.as_anybody(scene, reading)


def _command(scene: Scene, name: str, words: str) -> None:
    turn = scene.turn
    match name:
        case "battle":
            battle.start(turn, words)
        case "plan":
            planning.start(turn, words)
        case "bookings":
            existing.list_own(turn, scene.read(words))
        case "host":
            _host(scene, words)
        case _:
            turn.flow = "help"
            unknown = "" if name == "help" else turn.say("talk.unknown_command", name=name)
            turn.answer(turn.say.sentences(unknown, turn.say("talk.help")))


def _host(scene: Scene, words: str) -> None:
    turn = scene.turn
    turn.flow, turn.private = "host", True
    verb, rest = host.verb_of(words)
    draft = scene.draft if scene.draft and scene.draft.by_staff else None
    if not turn.directory.staffed_by(turn.user):
        turn.answer(turn.say("host.staff_only"))
    elif draft and verb == "cancel" and not rest and draft.purpose != "cancel":
        answers.discard(turn, draft)
    elif draft and words and (verb is None or (verb == "cancel" and not rest)):
        # A slash command has no thread to answer in, so `/host 7pm` and `/host yes` carry the draft on.
        talk.respond(scene, scene.read(words))
    else:
        host.command(scene, verb, rest)


def _passes(turn: Turn, *, quietly: bool = False) -> bool:
    verdict = screen(turn.tx, turn.services.options, turn.message, is_staff=bool(turn.directory.staffed_by(turn.user)))
    if not verdict.passed:
        _refuse(turn, verdict, quietly=quietly)
    return verdict.passed


def _refuse(turn: Turn, verdict: Verdict, *, quietly: bool) -> None:
    if not verdict.silent and not quietly:
        turn.flow = "off_topic" if verdict.reason in ("override", "harmful", "blocked") else "help"
        turn.answer(verdict.reply(turn.say), private=turn.message.press is not None or turn.message.text[:1] == "/")
