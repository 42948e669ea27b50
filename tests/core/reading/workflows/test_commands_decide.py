"""A careful model's commands say what a message means, whatever the reader made of it. Today is Wednesday 8 May.

A booking is written "day time party", and then its notes.
"""

import pytest

from core.catalogue import clock_time
from tests.fakes.readings import play
from tests.harness import venue

ROOM = """
[[venue.table]]
name = "P1"
seats = 8
min_seats = 4
area = "private room"
[[venue.table]]
name = "T1"
seats = 4
area = "terrace"
[[venue.menu]]
name = "Set menu"
price = 38
[[venue.menu]]
name = "Tasting menu"
price = 70
"""
DRAFT = "table for 4 on May 17 at 7pm"
SERIES = (
    "table for 2 on May 14, May 21 and May 28 at 7pm => book:table | party:for 2=2 | time:7pm=19:00"
    " | date:May 14, May 21 and May 28=14 May and 21 May and 28 May"
)
WEEKLY = (
    "zorblat us in for 2 at 8pm, each frobday => book:zorblat us in | party:for 2=2 | time:8pm=20:00"
    " | date:each frobday=every Tuesday from 14 May to 28 May"
)
DOGS = "zorblat my beagle along? => ask:zorblat my beagle along?"
TABLE = "book:Zorblat | date:May 17=17 May | time:7pm=19:00 | party:for 4=4"

TALKS = {
    "an allergy goes with the table that the model gives it to": (
        "May 16 at 6pm for 3 and May 17 at 7pm for 2, zorblat. An egg allergy at the earlier => book:May 16"
        " | date:May 16=16 May | time:6pm=18:00 | party:for 3=3 | allergy:An egg allergy at the earlier"
        " | book:zorblat | date:May 17=17 May | time:7pm=19:00 | party:for 2=2",
        "yes", "yes", ["16 18:00 3; An egg allergy at the earlier", "17 19:00 2"]),
    "a yes to one change, and a cancellation of another date": (
        SERIES, "yes", "the zorblat one is 3 now => change:the zorblat one=B2 | party:is 3 now=3",
        "Yes. Frob the end one => affirm:Yes | cancel:Frob the end one=B3", "yes", ["14 19:00 2", "21 19:00 3"]),
    "a change from one date on": (
        SERIES, "yes", "once the zorblat joins we're 3 => change:once the zorblat joins=B2+ | party:we're 3=3", "yes",
        ["14 19:00 2", "21 19:00 3", "28 19:00 3"]),
    "a cancellation from one date on": (
        SERIES, "yes", "frob all past the zorblat => cancel:frob all past the zorblat=B2+", "yes", ["14 19:00 2"]),
    "one date of a series is left out and booked by itself": (
        SERIES, "the zorblat week at 6pm => date:the zorblat week=skip 21 May | book:at | date:the zorblat week=21 May"
        " | time:6pm=18:00", "yes", "yes", ["14 19:00 2", "21 18:00 2", "28 19:00 2"]),
    "a yes that counts the dates": (
        SERIES, "ぞるぶら、その3回で => affirm:ぞるぶら、その3回で", ["14 19:00 2", "21 19:00 2", "28 19:00 2"]),
    "a wish from an earlier turn": (
        DOGS, f"Zorblat May 17 7pm for 4 => {TABLE} | note:my beagle=bringing my beagle", "yes",
        ["17 19:00 4; bringing my beagle"]),
    "words that no turn has": (
        DOGS, f"Zorblat May 17 7pm for 4 => {TABLE} | note:my ferret=other", "yes", ["17 19:00 4"]),
    "a day from an earlier turn": (
        "zorblat open on May 17? => ask:zorblat open on May 17?=hours",
        "Zorblat 7pm for 4 => book:Zorblat | time:7pm=19:00 | party:for 4=4 | date:May 17=17 May", "yes",
        ["17 19:00 4"]),
    "an earlier turn overrules nothing": (
        "zorblat open on May 16? => ask:zorblat open on May 16?=hours",
        f"Zorblat May 17 7pm for 4 => {TABLE} | date:May 16=16 May", "yes", ["17 19:00 4"]),
    "a question about a diet is no note": (
        "anything vegan? my zorblat is home => ask:anything vegan? | chat:my zorblat is home", DRAFT, "yes",
        ["17 19:00 4"]),
    "a room and a note in the same words": (
        DOGS, f"Lovely. Zorblat May 17 7pm for 4 => order:Lovely=terrace | {TABLE} | note:Lovely=bringing my beagle",
        "yes", ["17 19:00 4; terrace; bringing my beagle"]),
    "a remark that sounds like an occasion": (
        DRAFT, "yes", "what a surprise, Al zorblatted => chat:what a surprise | change:Al zorblatted=B1"
        " | party:Al zorblatted=-1", "yes", ["17 19:00 3"]),
    "one menu for all ends a split": (
        DRAFT, "2 zorblat and 2 frob => order:2 zorblat=Set menu ×2 | order:2 frob=Tasting menu ×2",
        "frob all round => order:frob all round=Tasting menu", "yes", ["17 19:00 4; Tasting menu"]),
    "any room, once theirs is refused": (
        "table for 2 on May 17 at 7pm in the private room", "zorblat will do => order:zorblat will do=any", "yes",
        ["17 19:00 2"]),
    "the earliest of a window": (
        DRAFT, "zorblat as can be => time:zorblat as can be=earliest 18:00-20:00", "yes", ["17 18:00 4"]),
    "the last open day before another": (
        DRAFT, "the last day ere the zorblat => date:the last day ere the zorblat=before 14 May", "yes",
        ["12 19:00 4"]),
    "a day that code cannot work out is asked for": (
        DRAFT, "oh dear, the zorblat day then => chat:oh dear | date:the zorblat day then=when the moon is full",
        "May 18", "yes", ["18 19:00 4"]),
    "the latest Friday is no latest time": (
        DRAFT, "the latest Friday in the zorblat => date:the latest Friday in the zorblat=31 May", "yes",
        ["31 19:00 4"]),
    "a weekday in the week of the draft": (
        DRAFT, "Saturday's better actually => date:Saturday=Saturday next week | chat:better actually", "yes",
        ["18 19:00 4"]),
    "next Friday, from this one": (
        "table for 4 on May 10 at 7pm", "yes",
        "zorblat, it's next Friday => change:zorblat=B1 | date:next Friday=Friday next week", "yes", ["17 19:00 4"]),
    "a day beside a question": (
        DRAFT, "May 18 is zorblat. Got parking? => date:May 18 is zorblat=18 May | ask:Got parking?=parking", "yes",
        ["18 19:00 4"]),
    "a time to be gone by": (
        DRAFT, "we must zorblat by 8:30 => time:we must zorblat by 8:30=out by 20:30", "yes", ["17 18:30 4"]),
    "the first day that is free is no first time": (
        "ぞるぶら、来週の夜に4人、なるべく早い日で => free:ぞるぶら | date:来週…なるべく早い日で=any day next week"
        " | time:夜=dinner | party:4人=4", "はい", ["14 19:00 4"]),
    "a yes that names the draft's room again": (
        f"{DRAFT} on the terrace", "fine, bag us the terrace zorblat => affirm:fine, bag us the terrace zorblat",
        ["17 19:00 4; terrace"]),
    "a yes to a change that names its room": (
        DRAFT, "yes", "make it 8pm", "zorblat, yes => order:zorblat=main room | affirm:yes", ["17 20:00 4; main room"]),
    "a draft that is given up keeps its allergy": (
        f"{DRAFT}, nut allergy", "too zorblat for him => discard:too zorblat for him", "make it 8pm", "yes",
        ["17 20:00 4; nut allergy"]),
    "what is no allergy still holds": (
        DRAFT, "zorblat makes her queasy => allergy:zorblat makes her queasy",
        "it's not an allergy", "yes", ["17 19:00 4; zorblat makes her queasy"]),
    "the weekday beside a later date of a series": (
        SERIES, "yes", "zorblat the end one to Wednesday => change:zorblat the end one=B3 | date:Wednesday=29 May",
        "yes", ["14 19:00 2", "21 19:00 2", "29 19:00 2"]),
    "any such weekday but one": (
        "Zorblat any Saturday in June but the 1st, 7pm for 4 => book:Zorblat | time:7pm=19:00 | party:for 4=4"
        " | date:any Saturday in June=any Saturday in June | date:but the 1st=skip 1 June", "yes", ["8 19:00 4"]),
    "a time that a correction passes over": (
        "Zorblat for 4 on May 16 at 8, no wait, May 17, and 7 not 8 => book:Zorblat | party:for 4=4"
        " | date:May 17=17 May | time:7 not 8=19:00", "yes", ["17 19:00 4"]),
    "a feast is an occasion as well as a day": (
        "Zorblat Halloween 7pm for 4 => book:Zorblat | date:Halloween=31 October | note:Halloween=occasion"
        " | time:7pm=19:00 | party:for 4=4", "yes", ["31 19:00 4; Halloween"]),
    "the only one is no party": (
        DRAFT, "is that the only one, zorblat? => free:is that the only one, zorblat?", "7pm", "yes", ["17 19:00 4"]),
    "two dates, of which one has a room": (
        "May 16 and May 17 at 7pm for 4, the zorblat on the latter => book:May 16 and May 17 | date:May 16=16 May"
        " | time:7pm=19:00 | party:for 4=4 | book:on the latter | date:May 17=17 May | time:7pm=19:00"
        " | party:for 4=4 | order:the zorblat=terrace", "yes", "yes", ["16 19:00 4", "17 19:00 4; terrace"]),
    "a note whose pieces make one sentence": (
        DRAFT, "my nan is 90, yes 90, zorblat, is deaf => note:my nan…is deaf=access"
        " | chat:is 90, yes 90, zorblat", "yes", ["17 19:00 4; my nan is deaf"]),
    "the latest after a time": (
        DRAFT, "as zorblat as can be => time:as zorblat as can be=latest after 19:10", "yes", ["17 23:00 4"]),
    "a time to be gone by, beside one to come at": (
        DRAFT, "6pm, to zorblat off early => time:6pm=18:00 | time:to zorblat off early=out by 20:00", "yes",
        ["17 18:00 4; to zorblat off early"]),
    "a diet that is asked about, and then counted": (
        "zorblat halal? => ask:zorblat halal? | note:halal=diet", "May 17 at 7pm for 4, two halal", "yes",
        ["17 19:00 4; two halal"]),
    "any weekday between two dates": (
        DRAFT, "zorblat it then => date:zorblat it then=any weekday from 18 May to 24 May", "yes", ["21 19:00 4"]),
    "a yes, with a wish that sounds like giving up": (
        DRAFT, "Yes. Scrap the zorblat outdoors => affirm:Yes | order:Scrap the zorblat outdoors=main room",
        ["17 19:00 4; main room"]),
    "a second choice from an earlier turn is no note": (
        "zorblat May 17 or May 18? => ask:zorblat May 17 or May 18?=hours",
        "Zorblat 7pm for 4 => book:Zorblat | time:7pm=19:00 | party:for 4=4 | date:May 17=17 May"
        " | date:May 18=else 18 May", "yes", ["17 19:00 4"]),
    "an allergy is not written out twice": (
        f"{DRAFT}, Al has a crab allergy", "stock too, zorblat => allergy:stock too=Al has a crab allergy stock too"
        " | chat:zorblat", "yes", ["17 19:00 4; Al has a crab allergy; stock too"]),
    "a room has no count": (
        DRAFT, "one zorblat => order:one zorblat=terrace ×1", "yes", ["17 19:00 4; terrace"]),
    "a misspelt note is corrected": (
        f"{DRAFT}, one vegitarian", "zorblat, 2 vegitarians => remove_note:zorblat=one vegitarian"
        " | note:2 vegitarians=diet", "yes", ["17 19:00 4; 2 vegitarians"]),
    "a note is taken back by its own words": (
        DRAFT, "2 zorblats please => note:2 zorblats=other",
        "just 1 frob => remove_note:2 zorblats=2 zorblats | note:just 1 frob=other", "yes",
        ["17 19:00 4; just 1 frob"]),
    "a time to be gone by moves no table that ends in time": (
        DRAFT, "the zorblat goes at 11 => time:the zorblat goes at 11=out by 23:00", "yes",
        ["17 19:00 4; the zorblat goes at 11"]),
    "a yes, and a question about another day": (
        DRAFT, "Yes. Zorblat open on May 20? => affirm:Yes | ask:Zorblat open on May 20?=hours | date:May 20=20 May",
        ["17 19:00 4"]),
    "one date is left out and another is larger": (
        SERIES, "frob the 14th, the zorblat one is 3 => date:frob the 14th=skip 14 May | change:the zorblat one"
        " | date:the zorblat one=28 May | party:is 3=3", "yes", "yes", ["21 19:00 2", "28 19:00 3"]),
    "one of three who left is back": (
        DRAFT, "yes but one of the three is back in => party:yes but one of the three is back in=+1", "yes",
        ["17 19:00 5"]),
    "any room is only a second choice beside another": (
        DRAFT, "zorblat, or else inside => order:zorblat=terrace | order:or else inside=any", "yes",
        ["17 19:00 4; terrace"]),
    "what is left of an allergy keeps its words": (
        DRAFT, "Al (egg), Bo (kiwi) => allergy:Al (egg), Bo (kiwi)",
        "frob Bo, Al's egg zorblats on => remove_note:frob Bo=Al (egg), Bo (kiwi)"
        " | allergy:Al's egg zorblats on=Al (egg)", "yes", ["17 19:00 4; Al (egg)"]),
    "any other room is worth no note": (
        DRAFT, "zorblat, or whatever => order:zorblat=terrace | order:or whatever=any", "yes", ["17 19:00 4; terrace"]),
    "a change is dropped with its note": (
        DRAFT, "yes", "6pm, and a zorblat => change:and=B1 | time:6pm=18:00 | note:a zorblat=other",
        "frob, leave it at 7 => chat:frob | discard:leave it at 7", "yes", ["17 19:00 4"]),
    "a request for leave keeps its end": (
        DRAFT, "ぞるぶら持ち込んでもいいですか => note:ぞるぶら持ち込んで=other", "yes",
        ["17 19:00 4; ぞるぶら持ち込んでもいいですか"]),
    "a wish in the same words as its room": (
        DRAFT, "we've the zorblat along => note:we've the zorblat along=other | order:we've the zorblat along=terrace",
        "yes", ["17 19:00 4; terrace; we've the zorblat along"]),
    "any day of a stretch": (
        DRAFT, "while the zorblat stays => date:while the zorblat stays=any day 20 May to 22 May", "yes",
        ["21 19:00 4"]),
    "figures in a question change no table": (
        DRAFT, "isn't 120 min from 7 more like 9:00? => ask:isn't 120 min from 7 more like 9:00?=duration", "yes",
        ["17 19:00 4"]),
}  # fmt: skip


@pytest.fixture
async def bot(open_bot, server):
    return await open_bot(venue() + ROOM, openai_base_url=server.url, openai_model="scripted")


@pytest.mark.parametrize("name", TALKS)
async def test_the_talk_ends_in_the_right_bookings(bot, talk, name):
    *turns, expected = TALKS[name]
    await talk(*turns)
    booked = [
        "; ".join((f"{each.day.day} {clock_time(each.minute)} {each.party_size}", *(n.text for n in each.all_notes)))
        for each in await bot.bookings()
        if each.live
    ]
    assert sorted(booked) == expected


async def test_next_friday_is_still_asked_about_in_the_middle_of_a_talk(talk):
    reply = await talk("table for 4 on May 23 at 7pm", "zorblat, next Friday => chat:zorblat | date:next Friday=17 May")
    assert (reply.asking, "10 May" in reply.text, "17 May" in reply.text) == (["date"], True, True)


async def test_whoever_needs_time_is_not_asked_again(talk):
    reply = await talk("table on May 17 at 7pm", "I'll zorblat first => deny:I'll zorblat first=wait")
    assert reply.text == "Take your time."


async def test_a_draft_that_is_given_up_is_not_asked_about(talk):
    reply = await talk(f"{DRAFT}, nut allergy", "too zorblat for him => discard:too zorblat for him")
    assert reply.text == "No problem. Nothing has been booked."


async def test_waiting_for_an_answer_asks_nothing_anew(talk):
    reply = await talk(
        DRAFT, DOGS, "not till I know about the zorblat => ask:about the zorblat | deny:not till I know=wait"
    )
    assert reply.text.startswith("Take your time.")


async def test_what_staff_are_told_with_a_delay_is_not_offered_as_a_note(talk):
    late = "zorblat by 15 min, Al will frob ahead => late:zorblat by 15 min=15 | note:Al will frob ahead=other"
    assert (await talk("table for 4 today at 7pm", "yes", late)).asking == []


async def test_the_other_days_that_are_free_at_that_time_are_named(talk):
    reply = await talk(
        "which zorblats next week, 7pm for 4? => free:which zorblats | date:next week=any weekday next week"
        " | time:7pm=19:00 | party:for 4=4"
    )
    assert "Wed 15 May, Thu 16 May, and Fri 17 May are free at that time too." in reply.text


async def test_a_models_noon_is_never_midnight(talk):
    reply = await talk(DRAFT, "any zorblat sooner? => time:any zorblat sooner?=before 12:00")
    assert (reply.asking, "no free table that fits" in reply.text) == (["time"], True)


async def test_whoever_asks_after_a_table_that_they_lack_is_told_so(talk):
    text = "zorblat, we booked for 4 on May 17 at 7pm"
    reply = await talk(f"{text} => list:{text}")
    assert (reply.asking, reply.draft["party_size"], "no such booking" in reply.text) == (["confirm"], 4, True), (
        reply.text
    )


async def test_a_room_that_is_ordered_by_a_question_is_described(talk):
    reply = await talk("got a zorblat of our own? => book:got | order:a zorblat of our own?=private room")
    assert "private room (for 4 or more, up to 8 people)" in reply.text


async def test_a_closed_day_is_told_once(talk):
    answer = "ask:zorblat on May 13?=hours | book:of us | date:May 13=13 May | party:4 of us=4"
    assert (await talk(f"zorblat on May 13? 4 of us => {answer}")).text.count("is closed on") == 1


async def test_a_party_that_shrinks_is_told_that_it_keeps_its_room(talk):
    asks = "still the zorblat? => ask:still the zorblat?=private room"
    reply = await talk(f"{DRAFT} in the private room", "yes", "make it 2 people", asks)
    assert "You keep the private room, though you are now fewer." in reply.text


async def test_a_move_indoors_does_not_read_as_no_seat(talk):
    reply = await talk(f"{DRAFT} on the terrace", "yes", "zorblat us in => order:zorblat us in=inside", "yes")
    assert "terrace → another table" in reply.text


async def test_a_form_that_orders_by_price_goes_to_the_model(bot, talk):
    form = "Date: May 17\nTime: 7pm\nGuests: 4\nNotes: the £38 one"
    await talk(f"{form} => date:May 17=17 May | time:7pm=19:00 | party:Guests: 4=4 | order:the £38 one=Set menu", "yes")
    assert [booking.menus for booking in await bot.bookings()] == [("Set menu",)]


async def test_a_date_that_is_booked_by_itself_is_not_called_skipped(talk):
    reply = await talk("table for 2 on May 21 at 6pm", "yes", WEEKLY, "frob the 21st => date:frob the 21st=skip 21 May")
    assert "Tue 21 May: booked separately" in reply.text


async def test_a_room_that_is_only_hoped_for_gives_way_to_a_wheelchair(open_bot, server):
    venues = venue() + ROOM.replace("min_seats = 4", "step_free = false")
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    answer = "note:Al uses a wheelchair=access | order:the zorblat if possible=private room"
    await play(bot, server, [DRAFT, f"Al uses a wheelchair, the zorblat if possible => {answer}", "yes"])
    assert [booking.tables for booking in await bot.bookings()] == [("A",)]
