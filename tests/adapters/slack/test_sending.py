from dataclasses import replace

import pytest

from adapters.slack import files
from core.messages import Attachment, Button, Card, Persona, Place
from core.platform import Delivery, TryLater, Undeliverable
from tests.fakes.slack_server import LOST_ANSWER, OUTAGE, RATE_LIMIT
from tests.fakes.slack_workspace import BOT_USER, CHANNEL

TOP = Place("slack", CHANNEL)
JUDGE = Persona("The Judge", "⚖️", "scales", 0xF1C40F)
LONG = Card("\n".join(f"line {number} of a very long speech" for number in range(300)))
WITH_FILE = Card("Confirmed", attachment=Attachment("booking.ics", "BEGIN:VCALENDAR\r\nSUMMARY:さくら\r\n"))


def answer(message, card, *, private=False, key="key"):
    card = Card(card) if isinstance(card, str) else card
    return Delivery(key, message.place, card, only_for=message.user if private else None, via=message.via)


async def fails_for_now(sending):
    with pytest.raises(Exception, match="Slack failed") as failure:
        await sending
    assert not isinstance(failure.value, Undeliverable)


@pytest.fixture
async def asked(slack, hear):
    return await hear(slack.mention("UANN", "hello"))


async def test_an_answer_goes_in_the_thread_and_unfurls_nothing(slack, platform, asked):
    posted = await platform.send(answer(asked, "Good evening"))
    (post,) = slack.posts
    assert (post.thread, post.text, post.ts) == (asked.place.thread, "Good evening", posted.id)
    assert posted.thread == asked.place
    assert post.body["unfurl_links"] is post.body["unfurl_media"] is False


@pytest.mark.parametrize("place", [TOP, Place("slack", "DUANN")])
async def test_turns_go_under_their_parent_in_their_own_name(slack, platform, place):
    parent = await platform.send(Delivery("k1", place, Card("A battle"), parent=True))
    await platform.send(Delivery("k2", parent.thread, Card("Order!", persona=JUDGE)))
    turn = slack.posts[1]
    assert (turn.thread, turn.speaker, turn.body["icon_emoji"]) == (parent.id, "The Judge", ":scales:")
    assert turn.body["attachments"][0]["color"] == "#f1c40f"
    assert turn.text.count("Order!") == 1


@pytest.mark.parametrize("private", [False, True])
async def test_a_dm_is_answered_where_the_person_wrote_and_for_keeps(slack, platform, hear, private):
    await platform.send(answer(await hear(slack.dm("UANN", "one")), "top", private=private))
    thread = slack.posts[0].ts
    await platform.send(answer(await hear(slack.dm("UANN", "two", thread=thread)), "under", private=private))
    assert [(post.thread, post.only_for) for post in slack.posts] == [("", None), (thread, None)]


async def test_an_edit_replaces_words_and_buttons(slack, platform):
    posted = await platform.send(Delivery("k1", TOP, Card("Round 1", buttons=(Button("stop:1", "Stop"),))))
    assert await platform.send(Delivery("k2", TOP, Card("Over"), edit=posted.id)) == posted
    assert [(post.text, post.buttons) for post in slack.posts] == [("Over", [])]


async def test_an_edit_too_long_for_one_message_is_cut_short(slack, platform):
    posted = await platform.send(Delivery("k1", TOP, Card("Soon")))
    await platform.send(Delivery("k2", TOP, Card(LONG.text * 3), edit=posted.id))
    (post,) = slack.posts
    assert post.text.startswith(LONG.text) and post.text.endswith("…")


async def test_only_the_named_person_is_pinged(slack, platform):
    await platform.send(Delivery("k1", TOP, Card("<!channel> <@UBOB> @here"), ping="slack:UANN"))
    await platform.send(Delivery("k2", TOP, Card("Hello"), ping="discord:123"))
    assert [post.pings for post in slack.posts] == [{"UANN"}, set()]


async def test_a_private_answer_in_a_thread_is_ephemeral_there(slack, platform, hear, asked):
    reply = await hear(slack.say("UANN", "my bookings", thread=asked.place.thread))
    posted = await platform.send(answer(reply, "None yet", private=True))
    await platform.send(Delivery("k2", posted.place, Card("Edited"), edit=posted.id))
    assert [(post.only_for, post.thread, post.text) for post in slack.posts] == [
        ("UANN", asked.place.thread, "None yet")
    ]


@pytest.mark.parametrize("via_another", [False, True])
async def test_an_unasked_private_message_is_a_dm(slack, platform, asked, via_another):
    via = asked.via if via_another else ""
    posted = await platform.send(Delivery("k", asked.place, Card("A reminder"), only_for="slack:UBOB", via=via))
    assert [(post.channel, post.thread, post.only_for) for post in slack.posts] == [("DUBOB", "", None)]
    assert posted.place == Place("slack", "DUBOB")


async def test_a_private_answer_follows_somebody_who_left_the_channel(slack, platform, asked):
    slack.faults["chat.postEphemeral"].append("user_not_in_channel")
    await platform.send(answer(asked, "None yet", private=True))
    assert [post.channel for post in slack.posts] == ["DUANN"]


async def test_a_private_message_for_another_platforms_user_goes_nowhere(slack, platform):
    with pytest.raises(Undeliverable):
        await platform.send(Delivery("k", TOP, Card("Secret"), only_for="discord:123"))
    assert not slack.posts


@pytest.mark.parametrize(
    ("channel", "locale", "words"),
    [("C0OTHER", "en-US", f"/invite <@{BOT_USER}>"), ("C0OTHER", "ja-JP", "招待"), ("D0THEIRS", "fr-FR", "direct")],
)
async def test_a_command_where_the_bot_cannot_post_is_explained(slack, platform, hear, channel, locale, words):
    slack.channels["C0OTHER"], slack.profiles["UANN"] = "outside", {"locale": locale}
    command = await hear(slack.command("UANN", "battle", "miso", channel=channel))
    with pytest.raises(Undeliverable):
        await platform.send(answer(command, "A battle"))
    (post,) = slack.posts
    assert post.only_for == "UANN" and words in post.text


@pytest.mark.parametrize("channel", ["C0OTHER", "D0THEIRS"])
async def test_a_private_command_works_where_the_bot_is_no_member(slack, platform, hear, channel):
    slack.channels["C0OTHER"] = "outside"
    command = await hear(slack.command("UANN", "bookings", channel=channel))
    await platform.send(answer(command, "None yet", private=True))
    slack.faults["response_url"].append("expired")
    await platform.send(answer(command, "Much later", private=True, key="k2"))
    assert [(post.channel, post.only_for) for post in slack.posts] == [(channel, "UANN"), ("DUANN", None)]


@pytest.mark.parametrize("unsure", [False, True])
@pytest.mark.parametrize("standing", [None, "outside", "archived"])
async def test_a_channel_that_is_gone_is_undeliverable(slack, platform, asked, standing, unsure):
    slack.channels[CHANNEL] = standing
    with pytest.raises(Undeliverable):
        await platform.send(replace(answer(asked, "Hello?"), unsure=unsure))


async def test_a_rate_limit_says_how_long_to_wait(slack, platform):
    slack.retry_after = 17
    slack.faults["chat.postMessage"].append(RATE_LIMIT)
    with pytest.raises(TryLater) as wait:
        await platform.send(Delivery("k", TOP, Card("Hello")))
    assert wait.value.seconds == 17


@pytest.mark.parametrize("fault", [OUTAGE, LOST_ANSWER, "internal_error", "token_revoked"])
@pytest.mark.parametrize("threaded", [False, True])
async def test_a_second_attempt_by_another_process_leaves_one_message(slack, start, platform, asked, fault, threaded):
    delivery = Delivery("key", asked.place if threaded else TOP, Card("Once", persona=JUDGE))
    slack.faults["chat.postMessage"].append(fault)
    await fails_for_now(platform.send(delivery))
    assert slack.calls["chat.postMessage"] == 1
    slack.page_size = 2
    for _ in range(5):
        slack.add(CHANNEL, "UBOB", {"text": "talk"}, delivery.place.thread)
    posted = await (await start()).send(replace(delivery, unsure=True))
    assert [post.ts for post in slack.posts] == [posted.id]


async def test_an_unsure_reply_is_not_mistaken_for_another_with_the_same_words(slack, platform, asked):
    await platform.send(answer(asked, "Done", key="k1"))
    await platform.send(replace(answer(asked, "Done", key="k2"), unsure=True))
    assert len(slack.posts) == 2


async def test_nothing_is_repeated_while_the_thread_cannot_be_read(slack, platform, asked):
    slack.faults["conversations.replies"].append(OUTAGE)
    await fails_for_now(platform.send(replace(answer(asked, "Once"), unsure=True)))
    assert not slack.posts


async def test_without_leave_to_read_the_thread_the_reply_still_goes(slack, platform, asked):
    slack.scopes.remove("channels:history")
    await platform.send(replace(answer(asked, "Hello"), unsure=True))
    assert len(slack.posts) == 1


@pytest.mark.parametrize("fault", [OUTAGE, LOST_ANSWER])
async def test_a_split_card_goes_on_from_the_part_that_failed(slack, start, platform, asked, fault):
    slack.faults["chat.postMessage"] += [None, fault]
    await fails_for_now(platform.send(answer(asked, LONG)))
    posted = await (await start()).send(replace(answer(asked, LONG), unsure=True))
    assert len(slack.posts) > 2 and posted.id == slack.posts[0].ts
    assert "\n".join(post.text for post in slack.posts) == LONG.text


async def test_a_split_ephemeral_card_goes_on_after_a_rate_limit(slack, platform, asked):
    slack.faults["chat.postEphemeral"] += [None, RATE_LIMIT]
    with pytest.raises(TryLater):
        await platform.send(answer(asked, LONG, private=True))
    await platform.send(replace(answer(asked, LONG, private=True), unsure=True))
    assert "\n".join(post.text for post in slack.posts) == LONG.text


async def test_a_refused_layout_goes_as_bare_text(slack, platform):
    slack.faults["chat.postMessage"].append("invalid_blocks")
    await platform.send(Delivery("k", TOP, Card("Fish & chips <!here>", title="Confirmed")))
    assert [(post.text, post.pings) for post in slack.posts] == [("Confirmed\nFish & chips <!here>", set())]


async def test_a_file_follows_its_card_in_the_thread(slack, platform, asked):
    await platform.send(answer(asked, WITH_FILE))
    card, file = slack.posts
    assert (file.thread, file.files) == (card.thread, {"booking.ics": WITH_FILE.attachment.text})


async def test_an_ephemeral_cards_file_is_kept_out_of_the_channel(slack, platform, asked):
    await platform.send(answer(asked, WITH_FILE, private=True))
    assert [(post.channel, bool(post.files)) for post in slack.posts] == [(CHANNEL, False), ("DUANN", True)]


@pytest.mark.parametrize(
    ("step", "fault"),
    [("files.getUploadURLExternal", OUTAGE), ("upload", OUTAGE), ("files.completeUploadExternal", LOST_ANSWER)],
)
async def test_a_failed_upload_is_tried_again_and_doubles_nothing(slack, platform, asked, step, fault):
    await platform.send(answer(asked, WITH_FILE, key="an earlier version"))
    slack.faults[step].append(fault)
    await platform.send(answer(asked, WITH_FILE))
    assert [bool(post.files) for post in slack.posts] == [False, True, False, True]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("fault", ["missing_scope", OUTAGE, RATE_LIMIT])
async def test_a_hopeless_upload_costs_only_the_file(slack, platform, asked, monkeypatch, caplog, fault, private):
    monkeypatch.setattr(files, "ATTEMPTS", 2)
    slack.retry_after = 3600
    slack.faults["files.getUploadURLExternal"] += [fault, fault]
    await platform.send(answer(asked, WITH_FILE, private=private))
    assert [post.text for post in slack.posts] == ["Confirmed"]
    assert "without its file" in caplog.text


async def test_a_file_that_a_crash_held_back_follows_without_its_card(slack, start, platform, asked):
    await platform.send(answer(asked, replace(WITH_FILE, attachment=None)))
    await (await start()).send(replace(answer(asked, WITH_FILE), unsure=True))
    assert [bool(post.files) for post in slack.posts] == [False, True]


@pytest.mark.parametrize("code", ["app_access_restricted", "attachment_payload_limit_exceeded", "block_mismatch"])
async def test_a_refusal_that_would_be_repeated_is_final(slack, platform, code):
    posted = await platform.send(Delivery("k1", TOP, Card("Round 1")))
    slack.faults["chat.update"] += [code, code]
    with pytest.raises(Undeliverable, match=code):
        await platform.send(Delivery("k2", TOP, Card("Over"), edit=posted.id))
