"""Conversations of several turns with a good model. Today is Wednesday 8 May.

A turn is the guest's text, followed by " => " and the model's answer if it is asked. A booking is written
"day time party", then its status unless confirmed, and its notes. An allergy is marked with "!".
"""

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import play, written
from tests.harness import venue

EXTRAS = """
[[venue.table]]
name = "P1"
seats = 8
area = "private room"
[[venue.menu]]
name = "Set menu"
price = 38
[[venue.menu]]
name = "Tasting menu"
price = 70
"""
DRAFT = ("table for 4 on May 17 at 7pm",)
BOOKED = (*DRAFT, "yes")
ODILE = ("book Chez Odile for 4 on May 17 at 7pm => book:book | restaurant:Chez Odile=Chez Odile | party:for 4=4"
         " | date:May 17=17 May | time:7pm=19:00",)  # fmt: skip
REQUESTED = (*ODILE, "yes")

TALKS = {
    "an order by description": (
        *DRAFT, "we'll all have the cheap fixed thingy => order:the cheap fixed thingy=Set menu | chat:we'll all have",
        "yes", ["17 19:00 4; Set menu"]),
    "an order that the venue does not list": (
        *DRAFT, "up on the zorblat deck => order:up on the zorblat deck=roof", "yes",
        ["17 19:00 4; up on the zorblat deck"]),
    "a meal with no time": (
        "Zorblat o'clock on May 17 for 4 => book:on | time:Zorblat o'clock=dinner | date:May 17=17 May | party:for 4=4",
        "7", "yes", ["17 19:00 4"]),
    "a figure in an aside": (
        *BOOKED,
        "Lovely, my train gets in at 6 so that's ample => chat:Lovely | chat:my train gets in at 6 so that's ample",
        ["17 19:00 4"]),
    "a figure in a wish": (
        *BOOKED,
        "Could the cake appear about 8:30, candles ablaze => note:the cake appear about 8:30, candles ablaze=occasion"
        " | chat:Could", "yes", ["17 19:00 4; the cake appear about 8:30, candles ablaze"]),
    "a wish that points back": (
        "do you have a booster seat? => ask:do you have a booster seat?",
        "We'll need one of those. May 17, 7pm, 4 people => note:We'll need one of those=need one booster seat"
        " | book:May 17 | date:May 17=17 May | time:7pm=19:00 | party:4 people=4",
        "yes", ["17 19:00 4; need one booster seat"]),
    "a reworded allergy may lose no food": (
        f"{DRAFT[0]}, my son has a nut allergy",
        "he's the same with eggs and prawns, poor mite => allergy:he's the same with eggs and prawns"
        "=my son eggs allergy | chat:poor mite",
        "yes", ["17 19:00 4; !my son has a nut allergy; !he's the same with eggs and prawns"]),
    "one item off a list": (
        *DRAFT, "bunting, streamers, confetti => note:bunting, streamers, confetti=occasion",
        "streamers are a faff => remove_note:streamers are a faff=streamers", "yes",
        ["17 19:00 4; bunting, confetti"]),
    "a yes and a second table": (
        *DRAFT, "Splendid, and ditto on May 24 => affirm:Splendid | book:and ditto | date:May 24=24 May"
        " | time:ditto=19:00", "yes",
        ["17 19:00 4", "24 19:00 4"]),
    "a draft given up for a booking that stands": (
        *BOOKED, "table for 2 on May 24 at 7pm",
        "Bin that, just squeeze them into the 17th => discard:Bin that | change:squeeze them into the 17th=B1"
        " | party:squeeze them=+2", "yes", ["17 19:00 6"]),
    "a question that names a day": (
        *BOOKED, "is the kitchen humming on Sunday? => ask:is the kitchen humming=hours | date:Sunday=Sunday",
        ["17 19:00 4"]),
    "a booking is no draft to discard": (
        *BOOKED, "oh, scrub my waffling => discard:scrub my waffling | chat:oh", ["17 19:00 4"]),
    "a first choice inside a window": (
        "May 17 for 2, 6pm ideally but anything until 8 is grand => book:May 17 | date:May 17=17 May | party:for 2=2"
        " | time:6pm ideally=18:00 | time:anything until 8 is grand=else 18:00-20:00", "yes", ["17 18:00 2"]),
    "a shift from a visit that is past": (
        "We dined last Tuesday at 8, splendid. Now May 17 for 2, an hour earlier => book:Now | date:May 17=17 May"
        " | chat:We dined last Tuesday at 8, splendid | party:for 2=2 | time:at 8…an hour earlier=19:00",
        "yes", ["17 19:00 2"]),
    "a no that only says there is nothing more": (
        *DRAFT, "No that's all, thanks, book it => chat:No that's all, thanks | affirm:book it", ["17 19:00 4"]),
    "a menu for some": (
        *DRAFT, "the cheap thingy for the grown-ups => order:the cheap thingy for the grown-ups=Set menu 38", "yes",
        ["17 19:00 4; Set menu: the cheap thingy for the grown-ups"]),
    "a name made of booking words": (
        "Need Table Nine (the restaurant) for 8 people, May 17, 7pm => book:Need | restaurant:Table Nine=Table Nine"
        " | chat:the restaurant | party:for 8 people=8 | date:May 17=17 May | time:7pm=19:00",
        "yes", ["17 19:00 8 requested"]),
    "two menus, each with its count": (
        *DRAFT, "3 cheapos and 1 posh => order:3 cheapos=Set menu | order:1 posh=Tasting menu", "yes",
        ["17 19:00 4; Set menu ×3; Tasting menu ×1"]),
    "a time that is only earlier": (
        *DRAFT, "Bit tight, any earlier? => chat:Bit tight | time:any earlier?=earlier", "yes", ["17 18:30 4"]),
    "one bad value makes no notes of the chat": (
        "What a palaver this week has been! May 17, 7pm, 4 people, Zorb here => chat:What a palaver this week has been"
        " | book:May 17 | date:May 17=17 May | time:7pm=19:00 | party:4 people=4 | name:Zorb here=Quentin"
        " | chat:Zorb here", "yes", ["17 19:00 4"]),
    "a weekday is in the week of the booking": (
        *BOOKED, "She's on nights then, can we do Saturday instead? => chat:She's on nights then | change:can we do=B1"
        " | date:Saturday instead=18 May", "yes", ["18 19:00 4"]),
    "a yes, and a cancellation of another": (
        *BOOKED, "table for 2 on May 24 at 7pm",
        "Yes. And torpedo the earlier do => affirm:Yes | cancel:And torpedo the earlier do=B1", "yes",
        ["17 19:00 4 cancelled", "24 19:00 2"]),
    "an allergy is not written out twice": (
        f"{DRAFT[0]}, Al is allergic to walnuts", "yes",
        "quizzed him, pecans as well => chat:quizzed him | allergy:pecans as well=Al is allergic to walnuts pecans",
        ["17 19:00 4; !Al is allergic to walnuts; !pecans as well"]),
    "a note pieced together with a particle": (
        *DRAFT, "ケーキの持ち込みは平気ですかね => ask:ケーキの持ち込みは平気ですかね",
        "では持ち込みます => note:では持ち込みます=ケーキを持ち込みます", "はい", ["17 19:00 4; ケーキを持ち込みます"]),
    "one guest in place of another": (
        *BOOKED, "兄が来られなくなって、代わりに母が来ます。母は卵アレルギーです"
        " => chat:兄が来られなくなって、代わりに母が来ます | allergy:母は卵アレルギーです",
        ["17 19:00 4; !母は卵アレルギーです"]),
    "a refusal and another restaurant": (
        *REQUESTED, "Rang, chock-a-block. Switch it to Maple Grill => phoned:Rang, chock-a-block=full B1"
        " | change:Switch it=B1 | restaurant:Maple Grill=Maple Grill", "yes",
        ["17 19:00 4 declined", "17 19:00 4 requested"]),
    "a no, and then a report": (
        *REQUESTED, "window seat please => note:window seat please=seating",
        "No, pah. Anyway they've confirmed it => deny:No, pah | phoned:Anyway they've confirmed it=booked",
        ["17 19:00 4"]),
    "a corrected allergy keeps who has it and how badly": (
        f"{DRAFT[0]}, my partner has a severe peanut allergy",
        "Blunder: it's cashews she reacts to => chat:Blunder | remove_note:Blunder"
        "=my partner has a severe peanut allergy | allergy:it's cashews she reacts to"
        "=my partner has a severe cashew allergy",
        "yes",
        ["17 19:00 4; !my partner has a severe cashew allergy"]),
    "a pronoun is given its person": (
        *DRAFT, "Gran is tagging along and she can't have gluten => party:Gran is tagging along=+1"
        " | allergy:she can't have gluten=Gran can't have gluten", "yes", ["17 19:00 5; !Gran can't have gluten"]),
    "only the note that is quoted comes off": (
        *DRAFT, "tree nut allergy", "nut-free zorblat",
        "take off the nut-free zorblat line, that's no allergy => remove_note:take off the nut-free zorblat line"
        "=nut-free zorblat | chat:that's no allergy", "yes", ["17 19:00 4; !tree nut allergy"]),
    "the end of an adjective is no squid": (
        *DRAFT, "うーん、さすがに遅いか。1時間早めで => chat:うーん、さすがに遅いか | time:1時間早めで=-60", "はい",
        ["17 18:00 4"]),
    "a request that failed as a change": (
        "move my booking on Friday to 8pm",
        "Drat. Make a new one as I said, for four => chat:Drat | book:Make a new one | date:as I said=Friday"
        " | time:as I said=20:00 | party:for four=4", "yes", ["10 20:00 4"]),
    "a reason to cancel is no allergy, and the next place takes the day": (
        *ODILE, "nut allergy", "yes",
        "They can't vouch for anything nut-free, so scrub it => chat:They can't vouch for anything nut-free"
        " | cancel:so scrub it=B1",
        "Yes. Try Maple Grill, ditto => affirm:Yes | book:ditto=B1 | restaurant:Maple Grill=Maple Grill", "yes",
        ["17 19:00 4 cancelled; !nut allergy", "17 19:00 4 requested; !nut allergy"]),
    "one more for a counted menu": (
        *DRAFT, "3 cheapos and 1 posh => order:3 cheapos=Set menu | order:1 posh=Tasting menu", "yes",
        "Al's tagging along, posh for him => party:Al's tagging along=+1 | order:posh for him=Tasting menu", "yes",
        ["17 19:00 5; Set menu ×3; Tasting menu ×2"]),
    "a yes, and a question with an if": (
        *DRAFT, "Yes. What happens if we dawdle? => affirm:Yes | ask:What happens if we dawdle?", ["17 19:00 4"]),
    "the days of a week, one by one": (
        "Whichever evening next week, not Wednesday, 2 people, 7pm => book:Whichever evening | party:2 people=2"
        " | date:next week=Monday next week | date:next week=else Thursday next week | time:7pm=19:00"
        " | chat:not Wednesday", "yes", ["16 19:00 2"]),
    "one booking is kept, and copied with its seat": (
        f"{DRAFT[0]}, window seat", "yes",
        "17日の予約はキャンセルせずに、もう一件、24日も同じ時間・同じ人数でお願いできますか"
        " => chat:17日の予約はキャンセルせずに | book:もう一件=B1 | date:24日=24 May | time:同じ時間=19:00"
        " | party:同じ人数=4", "はい", ["17 19:00 4; window seat", "24 19:00 4; window seat"]),
    "brackets stay whole": (
        *DRAFT, "「ぞるぶら」と書いてください => note:「ぞるぶら」と書いてください=other", "はい",
        ["17 19:00 4; 「ぞるぶら」と書いてください"]),
    "a report repeats what was offered": (
        *REQUESTED, "They could squeeze in just 2 => phoned:They could squeeze in=offered | party:just 2=2",
        "2人減らして確定したそうです => phoned:確定したそうです=booked | party:2人減らして=2", ["17 19:00 2"]),
    "a copy has the menu too": (
        f"{DRAFT[0]}, the set menu", "yes", "Ditto a week on => book:Ditto=B1 | date:a week on=+7", "yes",
        ["17 19:00 4; Set menu", "24 19:00 4; Set menu"]),
    "a series in passing": (
        *BOOKED, "Al says we should go fortnightly. For this one, the Thursday before => change:For this one=B1"
        " | chat:Al says we should go fortnightly | date:the Thursday before=-1", "yes", ["16 19:00 4"]),
    "this one and the next two": (
        "Dinner this Saturday and the next two Saturdays? Always 7pm, 2 people, pretty please => book:Dinner"
        " | time:7pm=19:00 | party:2 people=2"
        " | date:this Saturday=11 May | date:the next two Saturdays=18 May | date:the next two Saturdays=25 May"
        " | chat:pretty please", "yes", ["11 19:00 2", "18 19:00 2", "25 19:00 2"]),
    "a confirmation that was recorded by mistake": (
        *REQUESTED, "they confirmed", "Oops, they haven't said yes at all => phoned:they haven't said yes at all"
        "=waiting | chat:Oops", ["17 19:00 4 requested"]),
    "an offer just over the edge of the week": (
        *REQUESTED, "Nothing doing, they floated the Monday => phoned:Nothing doing, they floated=offered"
        " | date:the Monday=20 May", ["20 19:00 4 requested"]),
    "a change, and a promise to phone": (
        *REQUESTED, "Shunt it to May 18 and I'll call them => change:Shunt it=B1 | date:May 18=18 May"
        " | chat:and I'll call them", "yes", ["18 19:00 4 requested"]),
    "a time, and the window round it": (
        "May 17 for 2, 7:30pm, anything between 7 and 8:30 works => book:May 17 | date:May 17=17 May | party:for 2=2"
        " | time:7:30pm=19:30 | time:anything between 7 and 8:30 works=19:00-20:30", "yes", ["17 19:30 2"]),
    "a dislike that is said to be no allergy": (
        *DRAFT, "母は青魚がだめです、アレルギーではなく苦手なだけです"
        " => note:母は青魚がだめです、アレルギーではなく苦手なだけです=diet", "はい",
        ["17 19:00 4; 母は青魚がだめです、アレルギーではなく苦手なだけです"]),
    "a food that is said to be fine": (
        *DRAFT, "森下です。私は小麦アレルギー、連れはくるみがだめ。乳製品は二人とも平気です => name:森下です=森下"
        " | allergy:私は小麦アレルギー | allergy:連れはくるみがだめ | chat:乳製品は二人とも平気です", "はい",
        ["17 19:00 4; !私は小麦アレルギー; !連れはくるみがだめ"]),
    "menus counted in words": (
        *DRAFT, "three want the posh and one the cheapo => order:three want the posh=Tasting menu"
        " | order:one the cheapo=Set menu", "yes", ["17 19:00 4; Tasting menu ×3; Set menu ×1"]),
    "the other day": (
        *DRAFT, "Al texted, he can't do Friday. The day after please => chat:Al texted, he can't do Friday"
        " | date:The day after please=18 May", "yes", ["18 19:00 4"]),
    "a second restaurant in case": (
        "Try Chez Odile, May 17, 7pm, 4 people, and if they're full try Maple Grill => book:Try | date:May 17=17 May"
        " | restaurant:Chez Odile=Chez Odile | time:7pm=19:00 | party:4 people=4"
        " | restaurant:if they're full try Maple Grill=Maple Grill", "yes", "Chez Odile confirmed"
        " => phoned:Chez Odile confirmed=booked | restaurant:Chez Odile=Chez Odile", ["17 19:00 4"]),
    "counts that the model has worked out": (
        *DRAFT, "3 cheapos and 1 posh => order:3 cheapos=Set menu | order:1 posh=Tasting menu", "yes",
        "A cheapo wants to trade up => order:wants to trade up=Tasting menu ×2 | order:A cheapo=Set menu ×2", "yes",
        ["17 19:00 4; Set menu ×2; Tasting menu ×2"]),
    "a name that is in a note leaves the note alone": (
        *DRAFT, "it's Mia's birthday => note:it's Mia's birthday=occasion",
        "Put it under Tom, not Mia, hush-hush => name:Put it under Tom, not Mia=Tom"
        " | note:hush-hush=occasion", "yes", ["17 19:00 4; it's Mia's birthday; hush-hush"]),
    "both of what was asked about": (
        "is there a private room?",
        "Great, we will take it then, for the four of us on May 17 at 7pm => chat:Great | book:for the"
        " | order:we will take it=private room | party:four of us=4 | date:May 17=17 May | time:7pm=19:00",
        "yes", ["17 19:00 4; private room"]),
    "one diner switches menu": (
        *DRAFT, "3 cheapos and 1 posh => order:3 cheapos=Set menu | order:1 posh=Tasting menu", "yes",
        "One of the set menu lot fancies the posh => order:One of the set menu lot fancies the posh=Tasting menu",
        "yes", ["17 19:00 4; Tasting menu ×2; Set menu ×2"]),
    "a number that counts no orders": (
        *DRAFT, "the snug, and the cheaper of your two menus => order:the snug=private room"
        " | order:the cheaper of your two menus=Set menu", "yes", ["17 19:00 4; private room; Set menu"]),
    "a bare hour at the end of a list": (
        "Zorblat, we waited till 9 once. Anyhow: 2 of us, May 17, 6. => chat:Zorblat, we waited till 9 once"
        " | book:Anyhow | party:2 of us=2 | date:May 17=17 May | time:6=18:00", "yes", ["17 18:00 2"]),
    "a yes, and the cake that was asked about": (
        *DRAFT, "Any objection to an outside cake? => ask:Any objection to an outside cake?",
        "Righto, we'll sort the cake out later => affirm:Righto | chat:we'll sort the cake out later", ["17 19:00 4"]),
    "a condition that the restaurant has set": (
        *REQUESTED, "they're dithering, deposit wanted first => phoned:they're dithering=waiting"
        " | note:deposit wanted first=other", ["17 19:00 4 requested; deposit wanted first"]),
    "before a time is not at it": (
        "May 17 for 2, anytime before 7 => book:May 17 | date:May 17=17 May | party:for 2=2"
        " | time:anytime before 7=00:00-19:00", "yes", ["17 18:30 2"]),
    "a question is not carried over as a note": (
        "what's the damage, and can you do it for a vegetarian? => ask:what's the damage=Set menu"
        " | ask:can you do it for a vegetarian?", *BOOKED, ["17 19:00 4"]),
    "a report with no word of a call is read back": (
        *REQUESTED, "zorblat is all sorted => phoned:zorblat is all sorted=booked", "yes", ["17 19:00 4"]),
    "so is a refusal": (
        *REQUESTED, "zorblat, alas => phoned:zorblat=full | chat:alas", "yes", ["17 19:00 4 declined"]),
    "a refusal that was misheard": (
        *REQUESTED, "zorblat, alas => phoned:zorblat=full | chat:alas", "no", ["17 19:00 4 requested"]),
    "no answer yet": (
        *REQUESTED, "they've put us on their list, fingers crossed => phoned:they've put us on their list=waiting"
        " | chat:fingers crossed", ["17 19:00 4 requested"]),
    "a report before the request is confirmed": (
        *ODILE, "already buzzed them and it's in the bag => phoned:already buzzed them and it's in the bag=booked",
        "yes", ["17 19:00 4"]),
    "a report about one of two": (
        *REQUESTED, "also book Maple Grill for 2 on May 24 at 7pm => book:also book"
        " | restaurant:Maple Grill=Maple Grill | party:for 2=2 | date:May 24=24 May | time:7pm=19:00", "yes",
        "rang the French lot, chock-a-block => phoned:rang the French lot, chock-a-block=full B2",
        ["17 19:00 4 declined", "24 19:00 2 requested"]),
    "what the restaurant says of an allergy is no second one": (
        *ODILE, "sesame allergy", "yes",
        "they confirmed, though the fryer sees sesame => phoned:they confirmed=booked"
        " | note:the fryer sees sesame=other", ["17 19:00 4; !sesame allergy; the fryer sees sesame"]),
    "the earliest table of a meal that is only implied": (
        "the zorblat starts at 9 on May 17, 4 of us, soonest you've got => chat:the zorblat starts at 9"
        " | date:May 17=17 May | party:4 of us=4 | time:soonest you've got=earliest dinner", "yes", ["17 17:00 4"]),
    "a compliment on a dish": (
        f"My friend keeps raving about your oysters, {DRAFT[0]} => chat:My friend keeps raving about your oysters"
        " | book:table | party:for 4=4 | date:May 17=17 May | time:7pm=19:00", "yes", ["17 19:00 4"]),
    "a day in small talk": (
        "今日ひな祭りですね、ゾルブが美味しかったのでまた行きたくて => chat:今日ひな祭りですね"
        " | chat:ゾルブが美味しかったので | book:また行きたくて", "5月17日の19時に4名", "はい", ["17 19:00 4"]),
    "an allergy leaves out the clause before it": (
        *BOOKED, "ばあばも来るって！双子の片方がごまアレルギーなの言い忘れてた => change:ばあばも来るって=B1"
        " | party:ばあばも来るって=+1 | allergy:双子の片方がごまアレルギー | chat:なの言い忘れてた", "yes",
        ["17 19:00 5; !双子の片方がごまアレルギーなの言い忘れてた"]),
    "a note is put in order across a question mark": (
        *DRAFT, "does the zorblat suit a vegan? One of the twins is => ask:does the zorblat suit a vegan?"
        " | note:vegan? One of the twins is=One of the twins is a vegan", "yes",
        ["17 19:00 4; One of the twins is a vegan"]),
    "a split order is counted anew": (
        *DRAFT, "two of the dear zorblat, two of the cheap => order:two of the dear zorblat=Tasting menu ×2"
        " | order:two of the cheap=Set menu ×2",
        "make that three tasting and just the one set => order:make that three tasting=Tasting menu"
        " | order:and just the one set=Set menu", "yes", ["17 19:00 4; Tasting menu ×3; Set menu ×1"]),
    "the one of an option is no party": (
        "table for 4 next Sunday at 7pm", "the zorblat one, in 4 days => choose:the zorblat one, in 4 days=2", "yes",
        ["12 19:00 4"]),
    "a dog in the list of guests": (
        "me, my partner and Zorblat (the spaniel) on May 17 at 7pm => party:me, my partner=2"
        " | note:Zorblat (the spaniel)=other | date:May 17=17 May | time:7pm=19:00", "yes",
        ["17 19:00 2; Zorblat (the spaniel)"]),
    "a need beside a phone number": (
        *DRAFT, "I am hard of hearing so text, zorblat dont ring 07700 900124"
        " => note:I am hard of hearing so text, zorblat dont ring [phone]=access", "yes",
        ["17 19:00 4; 07700 900124; I am hard of hearing so text, zorblat dont ring 07700 900124"]),
    "lateness is a note like any other": (
        *DRAFT, "Put it under Zorblat, we might be ten minutes late as the frobs run long => name:under Zorblat=Zorblat"
        " | note:we might be ten minutes late=other | chat:as the frobs run long", "yes",
        ["17 19:00 4; we might be ten minutes late"]),
    "a split order ends when all want the same": (
        *DRAFT, "two of the dear zorblat, two of the cheap => order:two of the dear zorblat=Tasting menu ×2"
        " | order:two of the cheap=Set menu ×2",
        "everyone's for the dear zorblat now, scrap the cheap => order:everyone's for the dear zorblat now=Tasting menu"
        " | remove_note:scrap the cheap=Set menu ×2", "yes", ["17 19:00 4; Tasting menu"]),
    "a note does not repeat its neighbour": (
        *DRAFT, "Planning a zorblat! Please don't mention it => note:Planning a zorblat=occasion"
        " | note:Please don't mention it=Planning a zorblat. Please don't mention it", "yes",
        ["17 19:00 4; Planning a zorblat; Please don't mention it"]),
    "a what-if after the yes is no condition": (
        *DRAFT, "Yes. If the zorblat overruns how long will you wait? => affirm:Yes"
        " | ask:If the zorblat overruns how long will you wait?", ["17 19:00 4"]),
    "a call that nobody answered": (
        *REQUESTED, "straight to zorblat twice => phoned:straight to zorblat twice", ["17 19:00 4 requested"]),
    "one restaurant is full and the next is booked": (
        *REQUESTED, "Chez Odile had zilch. Maple Grill can zorblat us at 8:30, I've booked that"
        " => phoned:Chez Odile had zilch=full B1 | book:can zorblat us=B1 | restaurant:Maple Grill=Maple Grill"
        " | time:8:30=20:30 | phoned:I've booked that=booked", "yes", ["17 19:00 4 declined", "17 20:30 4"]),
    "a note is taken back beside a look-up": (
        *DRAFT, "we'll bring a zorblat => note:we'll bring a zorblat=other", "yes",
        "scrub the frob bit, and what have I got? => remove_note:scrub the frob bit=we'll bring a zorblat"
        " | list:what have I got?", "yes", ["17 19:00 4"]),
    "a room that was just described": (
        "is there a private room?",
        "Great, I'll take it. 6 of us, May 17, 7pm => order:I'll take it=private room | book:Great | party:6 of us=6"
        " | date:May 17=17 May | time:7pm=19:00", "yes", ["17 19:00 6; private room"]),
}  # fmt: skip


def line(booking):
    table = f"{booking.day.day} {booking.local:%H:%M} {booking.party_size} {booking.status}".removesuffix(" confirmed")
    return "; ".join((table, *(f"{'!' * (note.kind == 'allergy')}{note.text}" for note in booking.all_notes)))


@pytest.mark.parametrize("name", TALKS)
async def test_a_conversation_ends_in_the_right_bookings(open_bot, server, name):
    bot = await open_bot(venue(tables=(("A", 8),)) + EXTRAS, openai_base_url=server.url, openai_model="scripted")
    *turns, expected = TALKS[name]
    reply = await play(bot, server, turns)
    assert (sorted(map(line, await bot.bookings())), reply.asking) == (expected, []), reply


async def test_a_name_may_be_pieced_from_its_words(open_bot, server):
    bot = await open_bot(venue(), openai_base_url=server.url, openai_model="scripted")
    await bot.say("ann", DRAFT[0])
    server.script(Route, written("name:ゾルブ物産の丹波でございます=ゾルブ物産 丹波"))
    await bot.say("ann", "ゾルブ物産の丹波でございます")
    await bot.say("ann", "yes")
    assert [(booking.guest_name, booking.notes) for booking in await bot.bookings()] == [("ゾルブ物産 丹波", ())]


async def test_a_question_about_the_price_is_added_up(open_bot, server):
    bot = await open_bot(venue() + EXTRAS, openai_base_url=server.url, openai_model="scripted")
    await bot.say("ann", f"{DRAFT[0]}, the set menu")
    server.script(Route, written("ask:what's the damage?=Menus"))
    assert "Set menu for 4 people comes to 152." in (await bot.say("ann", "what's the damage?")).text
    server.script(Route, written("party:Al's in too=+1 | ask:what's the damage now?=Set menu"))
    assert "for 5 people comes to 190." in (await bot.say("ann", "Al's in too, what's the damage now?")).text
    assert "Set menu 38, Tasting menu 70" in server.requests[-1].user


async def test_a_total_counts_a_menu_that_is_ordered_with_the_question(open_bot, server):
    bot = await open_bot(venue() + EXTRAS, openai_base_url=server.url, openai_model="scripted")
    await bot.say("ann", DRAFT[0])
    server.script(Route, written("order:the dear zorblat=Tasting menu | ask:what's the damage?=Menus"))
    assert "comes to 280. That is 70 each." in (await bot.say("ann", "the dear zorblat, what's the damage?")).text


async def test_a_model_gives_no_yes_to_closing_a_confirmed_table(open_bot, server):
    bot = await open_bot("", openai_base_url=server.url, openai_model="scripted")
    for text in ("book Chez Odile for 4 on May 17 at 7pm", "yes", "they confirmed", "the restaurant cancelled"):
        await bot.say("ann", text)
    server.script(Route, written("affirm:zorblat indeed"))
    reply = await bot.say("ann", "zorblat indeed")
    assert ([booking.status for booking in await bot.bookings()], reply.model_calls) == (["confirmed"], 1)
    await bot.say("ann", "yes")
    assert [booking.status for booking in await bot.bookings()] == ["declined"]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("what would the dear zorblat cost us?", "ask:what would the dear zorblat cost us?=Tasting menu", "to 280."),
        ("when do we zorblat off?", "ask:when do we zorblat off?=duration", "120 minutes, until 21:00."),
        ("is my zorblat on there?", "list:is my zorblat on there?", "Nothing is booked for you yet."),
        ("any zorblats? when d'you frob?", "ask:any zorblats? | ask:when d'you frob?=hours", 'on "any zorblats"'),
    ],
)
async def test_a_question_about_the_draft_is_answered(open_bot, server, question, answer, expected):
    bot = await open_bot(venue() + EXTRAS, openai_base_url=server.url, openai_model="scripted")
    await bot.say("ann", DRAFT[0])
    server.script(Route, written(answer))
    reply = await bot.say("ann", question)
    assert (expected in reply.text, reply.asking) == (True, ["confirm"]), reply


async def test_a_second_choice_has_one_reading(open_bot, server):
    bot = await open_bot("", openai_base_url=server.url, openai_model="scripted")
    table = "restaurant:ゾルブ亭=ゾルブ亭 | date:6/7=7 June | time:12時=12:00 | party:4名=4"
    server.script(Route, written(f"{table} | date:だめなら翌ゾル=else 14 June"))
    assert "場合は、6月14日(金)でお尋ね" in (await bot.say("ann", "ゾルブ亭、6/7の12時に4名。だめなら翌ゾル")).text
