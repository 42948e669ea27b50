"""Somebody else stays away. It is Wednesday 8 May 2030."""

import pytest

REQUEST = "table for 4 on Friday at 7pm, I have a sesame allergy"


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("my brother can't come", 3),
        ("Sorry, Noor and Pia Lund aren't coming after all", 2),
        ("unfortunately my parents can't make it", 2),
        ("Noor can't make it on Friday", 3),
        ("妊婦の子が来られなくなりました", 3),
        ("森田さんが体調不良で欠席になりました", 3),
        ("妻と森田さんも来れなくなった", 2),
    ],
)
@pytest.mark.parametrize("before", [(), ("yes",)], ids=["draft", "booking"])
async def test_the_party_shrinks_and_the_table_and_its_allergy_stay(thread, before, text, party):
    await thread.say(REQUEST, *before, text, "yes")
    assert await thread.stored() == [("Fri 19:00", party, "I have a sesame allergy")]


async def test_with_no_number_to_take_off_the_party_is_asked_for(thread):
    assert (await thread.say(REQUEST, "the kids can't come")).asking == ["party_size"]


async def test_beside_another_day_it_is_only_the_reason(thread):
    draft = (await thread.say(REQUEST, "my wife can't make it Friday, how about Saturday?")).draft
    assert (draft["date"], draft["party_size"]) == ("2030-05-11", 4)


@pytest.mark.parametrize(
    "text", ["my wife and I can't come", "my wife can't come so please cancel", "妻が熱を出して行けなくなりました"]
)
async def test_where_the_writer_stays_away_too_it_is_a_cancellation(thread, text):
    assert (await thread.say(REQUEST, "yes", text)).flow == "cancel"
