"""Ends a turn: one card goes out, and the conversation is stored."""

import secrets
from dataclasses import replace

from core.book.notes import allergies_in
from core.dialogue.buttons import with_options
from core.dialogue.commands import (
    AddNotes,
    AddOwnNotes,
    AddToColleaguesDraft,
    AskForStaff,
    AskVenue,
    Command,
    OffTopic,
    Say,
)
from core.dialogue.conversation import LIFE, Exchange, Suggestion, Transcript
from core.dialogue.team_commands import JoinGroup
from core.flows.events import publish
from core.flows.outdated_cards import retire_used_cards, subject_of
from core.flows.turn import Prompt, Turn
from core.messages import Card, Reply, alias
from core.replies.joining import joined
from core.replies.staff import out_of_reach


def end_turn(turn: Turn, prompt: Prompt | None = None, commands: list[Command] | None = None) -> None:
    for event in turn.book.events:
        if warning := out_of_reach(turn.book, event):
            turn.answer(warning)
    card = _reply(turn, prompt)
    retire_used_cards(turn)
    if not turn.erased:
        _remember(turn, card, commands or [])
    publish(turn)


def _reply(turn: Turn, prompt: Prompt | None) -> Card | None:
    said = [*turn.outcomes, *([prompt.card] if prompt else [])]
    cards, is_new = [card for card in turn.outcomes if not _is_part_of_another(card, said)], False
    if prompt:
        is_new = _put(turn, prompt)
        cards.append(with_options(_with_tone(prompt), turn.stack[-1]))
    if not cards:
        return None
    card = joined(cards)
    private = turn.private or (prompt is not None and (prompt.private or prompt.frame.by_staff))
    only_for = turn.user if private else None
    about = (alias(turn.user),)
    reply = Reply(turn.place, card, only_for, turn.ping, turn.message.via, turn.ref, asks=is_new, about=about)
    key = turn.post(replace(reply, subject=subject_of(turn, asks=prompt is not None)))
    if is_new:
        turn.stack[-1] = replace(turn.stack[-1], card=key)
    for follow in turn.after_reply:
        follow(card)
    return card


def _is_part_of_another(card: Card, cards: list[Card]) -> bool:
    """A question and a refusal may both say that a day is closed."""
    return card == Card(card.text) and any(card.text in other.text and card.text != other.text for other in cards)


def _with_tone(prompt: Prompt) -> Card:
    if prompt.card.tone != "plain":
        return prompt.card
    return replace(prompt.card, tone="read_back" if prompt.asking == ("confirm",) else "question")


def _put(turn: Turn, prompt: Prompt) -> bool:
    """Store the question as it is about to be shown. True if that is new, so that earlier cards no longer count."""
    before, options = turn.scene.top, (*prompt.options, *turn.extra_options)
    question = replace(turn.stack[-1], frame=prompt.frame, asking=prompt.asking, options=options, until=turn.now + LIFE)
    same = before is not None and turn.scene.card != "lost" and before.token == question.token
    same = same and before is not None and (before.frame, before.asking) == (question.frame, question.asking)
    if not same or (before and before.options[: len(prompt.options)] != prompt.options):
        question, same = replace(question, token=alias(turn.user) + secrets.token_hex(4)), False
    turn.stack[-1] = question
    return not same


def _remember(turn: Turn, card: Card | None, commands: list[Command]) -> None:
    scene, message = turn.scene, turn.message
    if turn.place.thread and not message.edits:
        thread = scene.thread if message.press else scene.thread.after(message)
        thread = replace(thread, bot_has_spoken=thread.bot_has_spoken or card is not None)
        if thread != scene.thread:
            thread.save(turn.tx, turn.place)
    if card is None and not message.edits:
        return
    if scene.suggestion and (scene.here or scene.draft) and not all(isinstance(c, AskVenue) for c in commands):
        Suggestion.drop(turn.tx, turn.place)
    heard = scene.conversation.heard if message.edits else message.id
    conversation = replace(
        scene.conversation, stack=tuple(turn.stack), heard=heard, after_allergy=_gave_allergy(commands)
    )
    if conversation.stack or conversation.after_allergy or scene.conversation.heard:
        conversation.save(turn.tx)
    if message.edits:
        exchanges = tuple(
            replace(e, text=message.text) if e.id == message.edits else e for e in scene.transcript.exchanges
        )
    elif message.press is None and commands:
        asked = scene.top.asking if scene.top else ()
        meal = turn.meals_quoted[0] if len(set(map(frozenset, turn.meals_quoted))) == 1 else ()
        exchange = Exchange(message.id, turn.now, message.text, asked, card.plain() if card else "", meal)
        exchanges = (*scene.transcript.exchanges, exchange)
    else:
        exchanges = scene.transcript.exchanges
    leads_up = (AskVenue, AskForStaff) if scene.here else (AskVenue, AskForStaff, OffTopic, Say)
    lingers = bool(commands) and all(isinstance(command, leads_up) for command in commands)
    transcript = replace(scene.transcript, exchanges=exchanges)
    if not (conversation.stack or lingers):
        is_of_use = turn.services.model and not (scene.frame and scene.frame.by_staff)
        transcript = transcript.finished() if is_of_use else Transcript()
    if transcript != Transcript() or scene.transcript != Transcript():
        transcript.save(turn.tx, conversation, turn.services.options.keep_text)


def _gave_allergy(commands: list[Command]) -> bool:
    given = (
        command.notes for command in commands if isinstance(command, AddNotes | AddOwnNotes | AddToColleaguesDraft)
    )
    diets = (command.diet for command in commands if isinstance(command, JoinGroup))
    return any(map(allergies_in, (*given, *diets)))
