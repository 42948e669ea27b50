from tests.harness import venue


async def test_staff_get_the_figures_of_a_period_and_guests_do_not(open_bot):
    bot = await open_bot(venue(tables=(("1", 2), ("2", 4), ("3", 4))))
    for words in ("Kim for 2 today 6pm", "Lee for 4 today 7pm", "Ray for 3 today 7pm"):
        await bot.book("host", f"/host book {words}")
    while bot.now.astimezone((await bot.bookings())[0].time_zone).hour < 20:
        await bot.wait(hours=1)
    await bot.say("host", "/host noshow Ray")
    report = (await bot.say("host", "/host report today")).text
    for figure in ("Covers: 6", "Parties: 2", "33.3% (1 of 3)", "19:00 (4 covers), 18:00 (2 covers)"):
        assert figure in report
    assert "3組中1組" in (await bot.say("host", "/host 集計 今日")).text
    assert "no bookings" in (await bot.say("host", "/host report last month")).text
    assert "which period" in (await bot.say("host", "/host report whenever")).text
    assert "Covers" not in (await bot.say("ann", "/host report today")).text
