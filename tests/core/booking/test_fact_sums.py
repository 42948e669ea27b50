"""A fact's figures, applied to the table in hand. Today is Wednesday 8 May."""

import pytest

from tests.harness import venue


@pytest.fixture
def asked(open_bot):
    async def ask(key, fact, question, draft="table for 4 on Friday at 7pm"):
        bot = await open_bot(venue('currency = "GBP"').replace("parking =", f'{key} = "{fact}"\nparking ='))
        await bot.say("ann", draft)
        lines = (await bot.say("ann", question)).text.splitlines()
        return lines[lines.index(fact) + 1]

    return ask


@pytest.mark.parametrize(
    ("fact", "line"),
    [
        ("We take £10 a head.", "For 4 people, that is £40."),
        ("We take £7.50 per person, by link.", "For 4 people, that is £30."),
        ("Parties of 3 or more pay £10 a head.", "For 4 people, that is £40."),
        ("Parties of 8 or more pay £10 a head.", "With 4 people, you are under that limit of 8."),
        ("8名様以上は、お一人1,000円を頂きます。", "With 4 people, you are under that limit of 8."),
        ("We take £50 a table.", "Shall I book this?"),
        ("We take £10 a head, or £20 a head at weekends.", "Shall I book this?"),
        ("お通し代はお一人500円です。コースの場合は頂きません。", "Shall I book this?"),
        ("We take £10 a head on Fridays only.", "Shall I book this?"),
        ("Children pay £5 each.", "Shall I book this?"),
    ],
)
async def test_a_price_for_each_is_added_up_only_where_it_is_clear(asked, fact, line):
    assert await asked("deposit", fact, "is there a deposit?") == line


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("Free until 24 hours before. Then £15 a head.", "free until Thu 9 May at 19:00"),
        ("Cancel free of charge up to 72 hours before.", "ended on Tue 7 May at 19:00"),
        ("2日前までは無料、前日は50%を頂きます。", "free until Wed 8 May"),
        ("前日までのキャンセルは無料です。", "free until Thu 9 May"),
        ("コースのキャンセルは3日前まで無料です。", "Shall I book"),
        ("前日の18時までは無料です。", "Shall I book"),
        ("Lunch is free until 2 hours before. Dinner is free until 24 hours before.", "Shall I book"),
        ("We charge £15 a head until 24 hours before.", "Shall I book"),
    ],
)
async def test_the_end_of_free_cancelling_is_dated_only_where_it_is_clear(asked, fact, said):
    assert said in await asked("cancellation", fact, "what is the cancellation policy?")


async def test_a_cancellation_fee_is_added_up_for_whoever_asks_how_much(asked):
    fact = "Free until 24 hours before. Then £15 a head."
    assert "£60 for 4 people" in await asked("cancellation", fact, "how much is the cancellation fee?")
