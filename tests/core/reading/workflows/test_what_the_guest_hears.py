"""The last reply of a short talk at a venue with rooms, menus and facts. Today is Wednesday 8 May.

A turn is the guest's text, followed by " => " and the model's answer if it is asked. After the turns comes what the
reply must hold. An entry that begins with "!" must be absent.
"""

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import play, written
from tests.harness import venue

FACTS = """[venue.facts]
corkage = "Corkage is £15 a bottle."
cover = "The cover charge is £3 a head."
dress = "Smart casual."
children = "Children are welcome. A kids' plate is £6.30."
dessert = "A dessert plate with a message is £9."
"""
CLOSED = '"2030-06-04..2030-06-06" = "closed"\n'
ROOM = """
[[venue.table]]
name = "L"
seats = 16
area = "loft"
step_free = false
children = false
[[venue.table]]
name = "G"
seats = 4
area = "garden"
[[venue.menu]]
name = "Set menu"
price = 38
min_party = 2
[[venue.menu]]
name = "Banquet menu"
price = 70
minutes = 180
min_party = 6
[[venue.menu]]
name = "Drinks plan"
price = 20
"""
DRAFT = "table for 4 on May 17 at 7pm"
ASKS = "what's the zorblat? => ask:what's the zorblat?="
A_COURSE = "a course menu, zorblat => order:a course menu | chat:zorblat"
SEATED = "confirmed"

TALKS = {
    "a fact that answers in part is quoted and passed on": (
        [DRAFT, ASKS + "dress?"], ["Smart casual.", "passed your question"]),
    "that one orders the meal that was quoted": (
        [DRAFT, ASKS + "total Drinks plan <60", "we'll go with that => affirm:we'll go with that"],
        ["Set menu, Drinks plan", "Shall I book"]),
    "それで orders it too, and is read back first": (
        [DRAFT, ASKS + "Set menu", "ぞるぶら、それでお願いします => chat:ぞるぶら | affirm:それでお願いします"],
        ["プラン: Set menu", "よろしいですか"]),
    "that one picks none of two meals": (
        ["table for 6 on May 17 at 7pm", ASKS + "total <80", "that works"], [SEATED, "!menu"]),
    "a plain yes orders no meal that was only asked about": ([DRAFT, ASKS + "Set menu", "yes"], [SEATED, "!menu"]),
    "when they would be done counts from the time that is proposed": (
        ["table for 2 on May 17, zorblat. Will we be out by 9? => book:table | party:for 2=2 | date:May 17=17 May"
         " | time:zorblat=earliest dinner | time:Will we be out by 9?=out by 21:00"], ["minutes, until", "!Notes"]),
    "the hour of the card, said again, is a yes": ([DRAFT, "7 it is => affirm:7 it is"], [SEATED]),
    "a name and its allergy leave out who is coming": (
        [DRAFT, "Ed's zorblatting after all, and he's lactose intolerant => party:Ed's zorblatting after all=+1"
         " | allergy:Ed…lactose intolerant"], ["5 people", "Ed: lactose intolerant", "!zorblat"]),
    "the following Wednesday counts from one that was refused": (
        ["table for 2 on June 5 at 7pm", "zorblat, the following Wednesday at 7pm => chat:zorblat"
         " | date:the following Wednesday=12 June | time:at 7pm=19:00"], ["Wed 12 Jun, 19:00", "!zorblat"]),
    "a room that gives way to a wheelchair says why": (
        [f"{DRAFT}, in the loft", "Jo's zorblat wheelchair => note:Jo's zorblat wheelchair=access"],
        ["There are steps to the loft."]),
    "a yes after an answer is acknowledged": (["what's the dress code?", "ok"], ["All right.", "!nothing waiting"]),
    "a corrected number leaves the yes standing": (
        [f"{DRAFT}, 090-1234-5678", "yes, but my number is 090-1234-5679 => affirm:yes | chat:my number is [phone]"],
        [SEATED, "5679", "!5678"]),
    "the card's own time, said to suit, is a yes": ([DRAFT, "7pm works, thanks"], [SEATED]),
    "another time that suits is read back": ([DRAFT, "7:30 works, thanks"], ["19:30", "Shall I book"]),
    "a time that suits agrees to no cancellation": (
        [DRAFT, "yes", "cancel it", "7pm works"], ["!Cancelled."]),
    "a first choice that fails gives way to the earliest": (
        ["table for 2 on May 17 at 4pm, else zorblat => book:table | party:for 2=2 | date:May 17=17 May"
         " | time:at 4pm=16:00 | time:else zorblat=else earliest dinner"], ["closed at 16:00", "Shall I book"]),
    "a table that hangs on a question is read back": (
        ["are you open on Zorblat Day? if so 7pm, 5 people => ask:are you open on Zorblat Day?=hours | book:if so"
         " | date:Zorblat Day=17 May | time:7pm=19:00 | party:5 people=5"], ["can be booked for", "Shall I book"]),
    "a wish with no table to change is no change": (
        ["飲み物込みにしたいんだけど、ぞるぶらはいくら？6人です"
         " => ask:飲み物込みにしたいんだけど、ぞるぶらはいくら？=total | party:6人です=6"], ["6名", "!変更"]),
    "a food between a name and its allergy stays": (
        [DRAFT, "Ed's zorblatting, kiwi frobs him, and he's lactose intolerant => party:Ed's zorblatting=+1"
         " | allergy:Ed…lactose intolerant"], ["kiwi frobs him"]),
    "minutes with no hour are left to a model": ([DRAFT, "quarter past then => time:quarter past=19:15"], ["19:15"]),
    "and the Friday before a day that they name": (
        ["my zorblat is on the 20th, so the Friday before, 4 of us at 7pm => chat:my zorblat is on the 20th"
         " | date:the Friday before=17 May | party:4 of us=4 | time:at 7pm=19:00"], ["Fri 17 May, 19:00"]),
    "so is the Friday before": (
        [DRAFT, "the Friday before => date:the Friday before=10 May"], ["Fri 10 May, 19:00", "Shall I book"]),
    "a corrected allergy keeps the food that stays": (
        [f"{DRAFT}, えびかにアレルギーです",
         "ぞるぶら、カニは平気で、エビだけです => chat:ぞるぶら | remove_note:カニは平気で=えびかにアレルギーです"
         " | allergy:カニは平気で、エビだけです=エビアレルギーです"], ["アレルギー（記録済み）: エビ"]),
    "a note is not cut inside a word": (
        [DRAFT, "ぞるぶら対応のもので => note:ぞるぶら対応のもので=other"], ["ぞるぶら対応のもので"]),
    "a split counts the cover charge": ([f"{DRAFT}, set menu", ASKS + "total /2"], ["£164", "£82"]),
    "a second choice goes once the first is booked": (
        [DRAFT, "ぞるぶらで、なければホール席でも可 => order:ぞるぶらで=garden | note:なければホール席でも可=seating",
         "はい"], ["確定", "garden", "!なければ"]),
    "a fact that answers is not passed on": ([DRAFT, ASKS + "dress"], ["Smart casual.", "!passed your question"]),
    "a question with no answer is not lost beside a sum": (
        [DRAFT, "any frob? what's the zorblat? => ask:any frob? | ask:what's the zorblat?=total Set menu"],
        ["£152", 'on "any frob"']),
    "a total of everything counts the cover charge": (
        [f"{DRAFT}, set menu", "how much is that in total?"], ["The cover charge adds £12, which makes £164"]),
    "a total counts the bottles that the question names": (
        [f"{DRAFT}, set menu", "zorblat with our 2 bottles? => ask:zorblat with our 2 bottles?=total"],
        ["adds £30, which makes £182"]),
    "a total of just the drinks has no course in it": (
        [f"{DRAFT}, set menu", "zorblat of just the drinks? => ask:zorblat of just the drinks?=total Drinks plan"],
        ["comes to £80", "!£232", "!cover charge adds"]),
    "the price of a room is no menu's": (
        [DRAFT, "any zorblat fee for the room? => ask:any zorblat fee for the room?=total"],
        ["passed your question", "!Set menu"]),
    "the menus are those that the party can have": (
        [DRAFT, ASKS + "menus"], ["Set menu (£38", "!Banquet", "other menus, a table is booked for 120 minutes"]),
    "a party too small for every course is told so": (
        ["table for 1 on May 17 at 7pm", A_COURSE], ["none of these can be ordered for 1 person"]),
    "and may do without one": (
        ["table for 1 on May 17 at 7pm", A_COURSE, "yes"], ["Shall I book this?", "!course menu"]),
    "a wish to stay on hears when the table ends": (
        [DRAFT, "we'd linger until 11, zorblat => note:we'd linger until 11=other | chat:zorblat"],
        ["until 21:00", "up to the staff"]),
    "a wish to leave early is no trouble": (
        [DRAFT, "must be out by 8, zorblat? => note:must be out by 8=other | ask:zorblat?=duration"],
        ["free to leave sooner"]),
    "just after six is not six": (
        ["zorblat, May 17, 4 of us, evening, just after 6 => book:zorblat | date:May 17=17 May | party:4 of us=4"
         " | time:evening, just after 6=after 18:00"], ["18:15"]),
    "the first day after one that is closed": (
        ["May 13, or the first zorblat after, 4 of us at 7pm => date:May 13=13 May"
         " | date:or the first zorblat after=else after 13 May | party:4 of us=4 | time:7pm=19:00"],
        ["Tue 14 May, 19:00, 4 people"]),
    "values in a question about a fact start no booking": (
        ["can we zorblat the car on a Saturday about 7? => ask:can we zorblat the car on a Saturday about 7?=parking"],
        ["Two spaces", "!So far"]),
    "a day in a question does not move the draft": (
        [DRAFT, "can I zorblat a pudding today? candles please => ask:can I zorblat a pudding today?=dessert"
         " | note:candles please=occasion"], ["Fri 17 May, 19:00"]),
    "a window of time is no seat": (
        [DRAFT, "the zorblat one in that window => time:the zorblat one in that window=latest 18:00-20:00"],
        ["20:00", "!Notes"]),
    "how many are children is a note, and no new party": (
        [DRAFT, "3 kids, zorblat? => note:3 kids=other | list:zorblat?"], ["4 people", "Notes: 3 kids"]),
    "and is not noted twice": (
        [DRAFT, "3 kids, zorblat => note:3 kids=other | chat:zorblat",
         "3 of them are kids, frob => note:3 of them are kids=other | chat:frob"], ["Notes: 3 of them are kids"]),
    "a dessert plate is no kids' plate": (
        [DRAFT, "a zorblat plate please => note:a zorblat plate please=occasion"], ["dessert plate", "!kids'"]),
    "a teenager is kept out of a room for adults": (
        [DRAFT, "the loft, with my 15 year old zorblat => order:the loft=loft | note:my 15 year old zorblat=other"],
        ["Children can't be seated in the loft", "!zorblat, loft", "!loft, my"]),
    "a room that is settled loses its condition": (
        [DRAFT, "garden if it's not zorblat => order:garden if it's not zorblat=garden",
         "frob garden then. book it => order:frob garden then=garden | affirm:book it"], [SEATED, "!zorblat"]),
    "a room that is ruled out is shown once": (
        [DRAFT, "zorblat the garden => order:zorblat the garden=not garden"], ["Notes: not garden", "!Seating: not"]),
    "a second choice of room says why": (
        ["table for 6 on May 17 at 7pm", "garden zorblat, otherwise the loft => order:garden zorblat=garden"
         " | order:otherwise the loft=loft"], ["can't give you the garden for 6 people"]),
    "a party too large for the rooms that it accepts may split": (
        ["table for 14 on May 17 at 7pm", "zorblat the loft => order:zorblat the loft=not loft"],
        ["two tables, for 8 and 6"]),
    "a no that only leads in takes no note off": (
        [f"{DRAFT}, in the garden", "no I mean is the garden zorblat => ask:no I mean is the garden zorblat"],
        ["Seating: garden"]),
    "one person's allergy on a line of several is corrected alone": (
        ["Date: May 17\nTime: 7pm\nGuests: 4\nAllergies: Ida - sesame, Olaf - walnuts",
         "Olaf's is actually peanuts, not walnuts => remove_note:not walnuts=Olaf - walnuts"
         " | allergy:Olaf's is actually peanuts=Olaf - peanuts"], ["(noted): Ida - sesame, Olaf - peanuts\n"]),
    "a heading is no allergy, and nor is a matter of faith": (
        ["5月17日19時に4名\nアレルギー共有します\n・森：えび\n・林：豚肉NG（宗教上）"],
        ["（記録済み）: 森：えび\n", "ご要望: 林：豚肉NG（宗教上）"]),
    "an inscription keeps its own marks": (
        [DRAFT, "ぞるぶ今日頼める？「おめでとう」と入れて => ask:ぞるぶ今日頼める？=dessert"
         " | note:ぞるぶ…「おめでとう」と入れて=occasion"], ["ぞるぶ、「おめでとう」と入れて"]),
    "a wish that is put as a question stays one": (
        [DRAFT, "ぞるぶでもいい？ => note:ぞるぶでもいい？=other"], ["ご要望: ぞるぶでもいい？", "お約束できません"]),
    "a yes with a phone number is a yes": (
        [DRAFT, "yes, my number is 090-1234-5678 => affirm:yes | note:my number is [phone]=other"],
        [SEATED, "090-1234-5678"]),
    "going to ask the others opens no poll": (
        [DRAFT, "やっぱりなしで、みんなに聞いてくる => discard:やっぱりなしで | chat:みんなに聞いてくる"],
        ["取りやめました"]),
    "a month singles out its date of a series": (
        ["May 17 and June 14 at 7pm for 4", "June is 6 zorblats => date:June=14 June | party:6 zorblats=6"],
        ["Fri 14 Jun, 19:00, 6 people"]),
    "giving up a further draft cancels no booking": (
        [DRAFT, "yes", "table for 2 on May 18 at 7pm",
         "I don't need a second table, the zorblat is booked => discard:I don't need a second table"
         " | chat:the zorblat is booked"], ["!cancel", "!Shall I"]),
    "another table does not settle next Friday": (
        ["table for 2 on May 16 at 7pm", "yes",
         "zorblat for 4 next Thursday at 6pm => book:zorblat | party:for 4=4 | date:next Thursday=16 May"
         " | time:6pm=18:00"], ["Thu 16 May or Thu 9 May"]),
    "a party is split within one room if it can be": (
        ["table for 14 on May 17 at 7pm", "a zorblat wheelchair => note:a zorblat wheelchair=access"],
        ["two tables, for 8 and 6", "!same room"]),
    "a count that is put right in pieces": (
        ["for 3 on May 17 at 7pm, zorblat no 4 => book:on | party:for 3 … zorblat no 4=4 | date:May 17=17 May"
         " | time:7pm=19:00"], ["19:00, 4 people"]),
    "a day is in the month that the message names": (
        ["July zorblat, Fri 19th, 4 of us at 7pm => book:July zorblat | date:Fri 19th=19 July | party:4 of us=4"
         " | time:7pm=19:00"], ["Fri 19 Jul, 19:00"]),
    "a list of people is their count": (
        ["May 17 at 7pm. Headcount:\n- me\n- Ida (vegan)\n- Olaf + 1 => date:May 17=17 May | time:7pm=19:00"
         " | party:me … Olaf + 1=4 | note:Ida (vegan)=diet"], ["4 people", "Notes: Ida (vegan)\n"]),
    "a budget too large for one is for all": (
        [DRAFT, "zorblat under 200? => ask:zorblat under 200?=total <200"], ["within £50 each"]),
    "a stretch of days names the others that are free": (
        ["any zorblat next week, not Thursday, 4 of us at 7pm => book:any zorblat | date:next week=any day next week"
         " | date:not Thursday=skip Thursday next week | party:4 of us=4 | time:7pm=19:00"],
        ["Tue 14 May, 19:00", "Wed 15 May, Fri 17 May", "!closed"]),
    "one more food does not repeat the first": (
        ["5月17日19時に4名、えびアレルギーです",
         "ぞるぶ、かにもだめ => chat:ぞるぶ | allergy:かにもだめ=えびアレルギー、かにもだめ"],
        ["えびアレルギーです、かにもだめ\n"]),
    "coriander is a dislike if a model says so": (
        [DRAFT, "ぞるぶ、パクチーがだめです => chat:ぞるぶ | note:パクチーがだめです=diet"],
        ["ご要望: パクチー", "!アレルギー"]),
    "but shellfish is not": (
        [DRAFT, "ぞるぶ、えびがだめです => chat:ぞるぶ | note:えびがだめです=diet"], ["アレルギー（記録済み）: "]),
    "after a time does not contradict it": (
        ["5月17日は何時までぞるぶ？20時半過ぎに4名 => ask:何時までぞるぶ？=hours | date:5月17日=17 May"
         " | time:20時半過ぎ=after 20:30 | party:4名=4"], ["20:30・4名", "17:00〜"]),
    "a closure is told whole": (["table for 4 on June 5 at 7pm"], ["closed on Mon 3 Jun–Thu 6 Jun"]),
    "the hours name the next closure": (["what are your opening hours?"], ["also closed on Mon 3 Jun–Thu 6 Jun"]),
    "a meal narrows a time to leave by": (
        ["zorblat, May 17 for 2 => book:zorblat | date:May 17=17 May | party:for 2=2",
         "first frob at night, out by 7 => time:first frob at night=earliest dinner | time:out by 7=out by 19:00"],
        ["17 May, 17:00"]),
    "two days are left out of a stretch": (
        ["any zorblat next week, not Tue and Wed, 4 of us at 7pm => book:any zorblat | date:next week=any day next week"
         " | date:not Tue and Wed=skip 14 May and 15 May | party:4 of us=4 | time:7pm=19:00"], ["Thu 16 May, 19:00"]),
    "a remark goes on the table that is waiting": (
        ["table for 2 on May 16 at 6pm and table for 6 on May 17 at 8pm",
         "the May 17 one is a birthday => book:one | date:May 17=17 May | note:a birthday=occasion"],
        ["Fri 17 May, 20:00, 6 people", "birthday"]),
    "the cheapest menu is named": (
        [DRAFT, "the cheapest zorblat? => ask:the cheapest zorblat?=menus"],
        ["least expensive that you can have is Set"]),
    "a room that there is not gets a no": (
        [DRAFT, "a zorblat private room? => ask:a zorblat private room?=seating"], ['no "private room" to book']),
    "a share for each couple is not a person's": (
        [f"{DRAFT}, set menu", "zorblat per couple? => ask:zorblat per couple?=total /2"], ["2 ways, it is £82 each"]),
    "a chair to take away is a wish": (
        ["5月17日19時に4名、車椅子です",
         "ぞるぶ、椅子を1脚外してください => chat:ぞるぶ | note:椅子を1脚外してください=seating"],
        ["車椅子です、椅子を1脚外してください"]),
    "asking to pass an allergy on is no part of it": (
        [DRAFT, "そばアレルギーです！伝えておいて => allergy:そばアレルギーです | chat:伝えておいて"], ["!伝えて"]),
    "of several rooms that would do, the read-back names one": (
        [DRAFT, "frob, loft or garden => chat:frob | note:loft or garden=seating"], ["Seating: garden, for now"]),
    "the menus are no answer on what is in them": (
        [DRAFT, "any zorblats? => ask:any zorblats?=menus?"], ["passed your question", "!Set menu"]),
    "a day in the reason for giving up is not asked about": (
        ["table for 4 on May 13 at 7pm",
         "oh, it's monday. zorblat it => chat:oh, it's monday | discard:zorblat it"], ["I've dropped that"]),
    "a room and its menu leave no note": (
        [DRAFT, "the set menu in the garden => note:the set menu in the garden=other"], ["Seating: garden", "!Notes"]),
    "a budget and its total agree": (
        [DRAFT, ASKS + "total Set menu <45"], ["cover charge (£41)", "That is £41 each"]),
    "what a vegetarian can eat does not replace the note": (
        [DRAFT, "ぞるぶ、1人ベジタリアンです => chat:ぞるぶ | note:1人ベジタリアンです=diet",
         "ベジの人は卵はOKぞるぶ => note:ベジの人は卵はOKぞるぶ=diet"], ["1人ベジタリアンです、ベジの人"]),
    "a number's ending is put right": (
        [f"{DRAFT}, 090-1234-5678", "it should end in 5679"], ["090-1234-5679", "!5678"]),
    "bottles beside corkage are their own": (
        [DRAFT, "own zorblat ok? 3 bottles => ask:own zorblat ok?=corkage | note:3 bottles=other"],
        ["Notes: bringing their own wine: 3 bottles"]),
    "a bare weekday is left out of next week": (
        ["any zorblat next week, not tues, 4 of us at 7pm => book:any zorblat | date:next week=any day next week"
         " | date:not tues=skip Tuesday | party:4 of us=4 | time:7pm=19:00"], ["Wed 15 May, 19:00"]),
    "a wish may hold the words that take another back": (
        [DRAFT, "a zorblat cake => note:a zorblat cake=occasion",
         "no cake and no frobbing => remove_note:no cake=a zorblat cake | note:no cake and no frobbing=occasion"],
        ["Notes: no cake and no frobbing"]),
    "a joke after no allergies is none": (
        [DRAFT, "no allergies, though Al is allergic to zorblat lol => chat:no allergies, though Al is allergic to"
         " zorblat lol | affirm:no allergies"], ["!Allergy"]),
    "a laugh alone makes no joke of it": (
        [DRAFT, "Al is allergic to zorblat lol. frob? => chat:Al is allergic to zorblat lol | ask:frob?"],
        ["Allergy (noted)"]),
    "a price is no curfew": (
        ["table for 4 on May 17 at 7pm", "2 kids, zorblat => note:2 kids=other | chat:zorblat"], ["!Good to know"]),
    "a menu that a sum names with no count is for all": (
        ["table for 6 on May 17 at 7pm", ASKS + "total Set menu + Banquet menu ×2"], ["Set menu ×6", "£368"]),
    "two questions with one fact get it once": (
        [DRAFT, "frob? zorblat? => ask:frob?=dress | ask:zorblat?=dress?"], ["!casual.\nSmart", "passed your"]),
    "menus that are compared each have their length": (
        ["frob? zorblat? => ask:frob?=Set menu | ask:zorblat?=Banquet menu"], ["120 minutes", "180 minutes"]),
    "a time to leave by is noted beside the earliest": (
        ["zorblat, May 17 for 2, first frob, out by 7 => book:zorblat | date:May 17=17 May | party:for 2=2"
         " | time:first frob=earliest dinner | time:out by 7=out by 19:00"], ["17:00", "Notes: out by 7"]),
    "a preference is no allergy": (
        [DRAFT, "no dairy is a preference, zorblat => note:no dairy is a preference=diet | chat:zorblat"],
        ["!Allergy", "Notes: no dairy"]),
    "an allergy that is only a dislike comes off": (
        [DRAFT, "セロリがだめです => allergy:セロリがだめです", "アレルギーじゃなくて苦手なだけです"],
        ["取り消すアレルギー", "ご要望: セロリ"]),
    "whose allergy it is does not name the booking": (
        [DRAFT, "ぞるぶ、佐藤様がかきNG => chat:ぞるぶ | allergy:佐藤様がかきNG",
         "佐藤様ではなく加藤様でした => remove_note:佐藤様ではなく=佐藤様がかきNG"
         " | allergy:加藤様でした=加藤様がかきNG"],
        ["!お名前"]),
    "the writer may have left themselves out": ([DRAFT, "自分抜きで数えてました"], ["5名"]),
    "a yes that leaves out a closed date books the rest": (
        ["May 28, June 4 and June 11 at 7pm for 4 => date:May 28, June 4 and June 11=28 May and 4 June and 11 June"
         " | time:7pm=19:00 | party:for 4=4",
         "zorblat the 4th. go ahead => date:zorblat the 4th=skip 4 June | affirm:go ahead"], [SEATED]),
}  # fmt: skip


@pytest.fixture
async def bot(open_bot, server):
    keys = 'currency = "GBP"\nstaff_channel = "terminal:staff"'
    venues = venue(keys, tables=(("A", 8), ("B", 6))).replace("[venue.facts]\n", CLOSED + FACTS) + ROOM
    return await open_bot(venues, openai_base_url=server.url, openai_model="scripted")


@pytest.mark.parametrize(("turns", "expected"), TALKS.values(), ids=TALKS)
async def test_the_reply(bot, server, turns, expected):
    text = (await play(bot, server, turns)).in_thread("ann") + "\n"
    assert [each for each in expected if (each.removeprefix("!") in text) == each.startswith("!")] == [], text


@pytest.mark.parametrize(
    ("words", "asks_the_owner"),
    [
        ("I'm one of the four, I'm allergic to walnuts", False),
        ("count me in as one of the 4, I'm allergic to walnuts", False),
        ("count me in too if there's room, I'm allergic to walnuts", True),
        ("私も行きます！くるみアレルギーです", True),
    ],
)
async def test_a_colleague_with_an_allergy_joins_only_if_they_say_so(bot, words, asks_the_owner):
    await bot.book("ann", DRAFT)
    reply = await bot.say("ben", words, thread="ann", mention=False)
    assert ("somebody else's" in reply.text or "ほかの方のご予約" in reply.text) == asks_the_owner, reply
    assert "if there's room" not in reply.text


async def test_a_need_may_be_met_by_the_second_of_two_tables(open_bot):
    bot = await open_bot(venue(tables=(("A", 12),)) + ROOM)
    await bot.say("ann", "table for 25 on May 17 at 7pm, one uses a wheelchair")
    reply = await bot.say("ann", "yes")
    assert "first of two tables for 25" in reply.text, reply


async def test_a_colleagues_reason_is_not_the_time_that_they_suggest(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    await bot.say("ben", "7 is rough for me, my train is at half 7. could we do 8?", thread="ann", mention=False)
    assert "19:00 → 20:00" in (await bot.say("ann", "do as ben says")).text


async def test_a_service_charge_that_may_apply_is_shared_out_too(open_bot):
    bot = await open_bot(venue('service_percent = 10\nservice_hours = "17:00-22:00"') + ROOM)
    await bot.say("ann", "table for 4 on May 17, set menu")
    assert "then 167.20. That is 41.80 each." in (await bot.say("ann", "how much is that in total?")).text


async def test_the_dog_is_still_the_guide_dog(open_bot):
    bot = await open_bot(venue() + '[[venue.table]]\nname = "Y"\nseats = 4\narea = "yard"\npets = true\n')
    await bot.say("ann", f"{DRAFT}, one has a guide dog")
    reply = await bot.say("ann", "note: the dog is big")
    assert ("the dog is big" in reply.text, "yard" in reply.text) == (True, False), reply


async def test_a_drinks_plan_is_known_by_its_alias(open_bot):
    bot = await open_bot(venue() + ROOM.replace('"Drinks plan"', '"The Flow"\naliases = ["drinks package"]'))
    await bot.say("ann", f"{DRAFT}, set menu")
    assert "Menu: Set menu, The Flow" in (await bot.say("ann", "the drinks package please")).text


async def test_how_far_ahead_comes_from_the_venue_file(open_bot):
    bot = await open_bot(venue("max_days_ahead = 45"))
    await bot.say("ann", DRAFT)
    assert "up to 45 days ahead" in (await bot.say("ann", "how far ahead do you take them?")).text


async def test_a_dish_that_ends_in_a_menus_alias_is_not_that_menu(open_bot):
    facts = '[venue.facts]\nfood = "天ぷら御膳もございます。"\n'
    menu = '[[venue.menu]]\nname = "うな重御膳"\naliases = ["御膳"]\n'
    bot = await open_bot(venue().replace("[venue.facts]\n", facts) + menu)
    assert "うな重" not in (await bot.say("ann", "5月17日19時に4名。備考：天ぷら御膳をひとつ")).text
    assert "うな重御膳" in (await bot.say("ann", "御膳でお願いします")).text


async def test_a_question_about_the_dogs_seats_them_where_they_may_go(open_bot, server):
    venues = venue().replace("parking =", 'dogs = "Outside only."\nparking =')
    venues += '[[venue.table]]\nname = "Y"\nseats = 6\narea = "yard"\npets = true\n'
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    reply = await play(bot, server, [DRAFT, "the dogs are zorblat, yes? => ask:the dogs are zorblat, yes?=dogs"])
    assert "Seating: yard" in reply.text


async def test_a_cover_charge_at_dinner_is_in_the_evenings_total(open_bot):
    facts = '[venue.facts]\ncover = "At dinner the cover charge is £3 a head."\n'
    bot = await open_bot(venue().replace("[venue.facts]\n", facts) + ROOM)
    await bot.say("ann", f"{DRAFT}, set menu")
    assert "which makes 164" in (await bot.say("ann", "how much is that in total?")).text


async def test_the_venues_order_of_dates_holds_for_another_restaurant(open_bot):
    bot = await open_bot(venue('date_order = "day_first"'))
    assert "Wed 3 Jul" in (await bot.say("ann", "book Chez Odile for 4 on 3/7 at 7pm")).text


@pytest.mark.parametrize("words", ["I'm not good with nuts", "no good with nuts", "I'm not grand with nuts"])
async def test_being_no_good_with_a_food_takes_no_allergy_off(open_bot, words):
    bot = await open_bot(venue())
    await bot.say("ann", f"{DRAFT}, I'm allergic to nuts")
    assert "to take off" not in (await bot.say("ann", words)).text


async def test_a_note_about_children_outlives_another_with_its_figure(open_bot):
    bot = await open_bot(venue())
    await bot.say("ann", "Date: May 17\nTime: 7pm\nGuests: 4\nNotes: 2 kids are autistic")
    assert "2 kids are autistic, 2 kids meals" in (await bot.say("ann", "Time: 7pm\nNotes: 2 kids meals")).text


async def test_a_pet_beside_a_guide_dog_is_still_a_pet(open_bot):
    bot = await open_bot(venue() + '[[venue.table]]\nname = "Y"\nseats = 4\narea = "yard"\npets = true\n')
    await bot.say("ann", f"{DRAFT}, one has a guide dog")
    assert "Seating: yard" in (await bot.say("ann", "we're also bringing our puppy")).text


async def test_a_colleague_who_names_only_a_time_has_suggested_it(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    await bot.say("ben", "20時からしか行けないです", thread="ann")
    assert "19:00 → 20:00" in (await bot.say("ann", "do as ben says")).text


async def test_a_wish_for_a_receipt_gets_the_fact_on_receipts(open_bot):
    bot = await open_bot(venue().replace("[venue.facts]\n", '[venue.facts]\nbills = "We write receipts."\n'))
    assert "We write receipts." in (await bot.say("ann", f"{DRAFT}, we need a receipt for Acme")).text


@pytest.mark.parametrize(
    "words", ["maybe 7pm works", "if 7pm works for us", "7pm works, but later would be better", "7pm works?"]
)
async def test_a_time_that_only_may_suit_is_no_yes(open_bot, words):
    bot = await open_bot(venue())
    await bot.say("ann", DRAFT)
    await bot.say("ann", words)
    assert await bot.bookings() == []


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        *[("can we have that please", True), ("we'll take that", True)],
        *[("じゃあそれで", True), ("we don't want that", False)],
        *[("do we have to take that?", False), ("make it 8pm if that works", False)],
        *[("それで、駐車場はありますか？", False), ("それにするかは当日決めます", False)],
    ],
)
async def test_only_taking_a_quoted_meal_orders_it(open_bot, words, orders):
    bot = await open_bot(venue() + ROOM)
    for each in (DRAFT, "what is the cheapest menu?", words, "yes"):
        await bot.say("ann", each)
    assert [booking.menus for booking in await bot.bookings()] == [("Set menu",) * orders]


async def test_a_yes_that_gives_up_the_room_on_the_card_is_read_back(open_bot):
    bot = await open_bot(rooms(("hall", 1, 4), ("garden", 1, 6)))
    await bot.say("ann", f"{DRAFT}, in the garden")
    assert "Shall I book" in (await bot.say("ann", "yes, not the garden")).text


@pytest.mark.parametrize(
    ("turns", "shown", "absent"),
    [
        ([DRAFT, "my mum is bringing her friend"], "How many", "Shall I book"),
        ([DRAFT, "yes", "my mum is bringing her friend"], "How many", "→ 2"),
        ([DRAFT, "Dave and his wife have pulled out"], "2 people", "Notes"),
        ([DRAFT, "ugh now one of them is back in"], "How many", "Notes"),
        ([DRAFT, "one couple's just dropped out"], "How many", "Notes"),
        ([DRAFT, "ごめん、ひとりドタキャン"], "何名", "ご要望"),
        ([DRAFT, "yes", "One of us has gone down with a bug so we'll be one short"], "How many", "note"),
        ([DRAFT, "the gramophone we hired is coming too"], "gramophone", "How many"),
        ([DRAFT, "make that 2, two have bailed"], "19:00, 2 people", "14:00"),
        ([f"{DRAFT}, nut allergy", "Yes ma'am"], "confirmed", "ma'am"),
        ([DRAFT, "you're a lifesaver"], "Shall I book", "Notes"),
        ([DRAFT, "yes", "our sitter has let us down, we'll have to call it off"], "Shall I cancel", "no booking"),
        (["table for 2 on Saturday after next at 7pm"], "Sat 18 May or Sat 25 May", "Shall I book"),
        ([DRAFT, "could we hang on to it till 9?"], "19:00", "21:00, 4"),
        (["7月11日19時に2名", "では11日で"], "7月11日", "6月11日"),
        ([f"{DRAFT}, えびかにアレルギーです", "カニは平気で、エビだけです"], "記録済み）: エビだけ", "ご要望"),
        (["table for 2 on May 17 at 7pm", "Close! Headcount just went up by one"], "3 people", "poll"),
        ([DRAFT, "separate checks"], "Notes: separate checks", "catch that"),
        ([DRAFT, "Our puppy Bella is coming too"], "Bella", "How many"),
        ([f"{DRAFT}. My dad broke his hip last Friday"], "broke his hip", "How many"),
        (["table May 17 7pm, we are 4 but one can't come till 8"], "17 May", "3 people"),
        ([f"{DRAFT}, 2 veggies", "make that 3 veggies"], "3 veggies", "2 veggies"),
        (["Was in last Saturday with 6 friends and loved it! " + DRAFT], "4 people", "Notes"),
        (["18時に会議が終わるので、19時から4人で。5月17日です"], "19:00", "ご要望"),
        (["7月の第2土曜19時に4名", "違います、第3土曜でした"], "7月20日", "5月"),
    ],
)
async def test_with_no_model(open_bot, turns, shown, absent):
    bot = await open_bot(venue())
    *_, last = [await bot.say("ann", each) for each in turns]
    assert shown in last.text and absent not in last.text


async def test_the_owners_allergy_is_listed_before_a_colleagues(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    await bot.say("ben", "I'm allergic to sesame", thread="ann")
    await bot.say("ann", "I'm allergic to walnuts")
    (booking,) = await bot.bookings()
    assert [bool(note.author) for note in booking.allergies] == [False, True]


def rooms(*tables):
    listed = (f'[[venue.table]]\nname = "{area}"\narea = "{area}"\nseats = {seats}\nmin_seats = {least}\n'
              for area, least, seats in tables)  # fmt: skip
    return venue().partition("[[venue.table]]")[0] + "".join(listed)


@pytest.mark.parametrize(("wish", "room"), [("a window seat", "hall"), ("not by a window", "courtyard")])
async def test_a_window_is_indoors(open_bot, wish, room):
    bot = await open_bot(rooms(("courtyard", 1, 4), ("hall", 1, 6)))
    assert (await bot.book("ann", f"{DRAFT}, {wish}")).tables == (room,)


async def test_a_room_that_the_party_is_too_small_for_is_not_shown_as_theirs(open_bot):
    bot = await open_bot(rooms(("courtyard", 1, 4), ("hall", 1, 6), ("loft", 8, 12)))
    await bot.say("ann", f"{DRAFT}, inside")
    assert "Seating: hall\n" in (await bot.say("ann", "yes")).text
    await bot.say("ann", "make it 10 people")
    await bot.say("ann", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("loft",)]


async def test_a_total_beside_a_list_of_one_booking_is_that_bookings(open_bot, server):
    bot = await open_bot(venue() + ROOM, openai_base_url=server.url, openai_model="scripted")
    await bot.book("ann", f"{DRAFT}, set menu")
    server.script(Route, written("list:what have I got | ask:zorblat, if 1 person eats free?=total /3"))
    reply = await bot.say("ann", "what have I got, and the zorblat, if 1 person eats free?", thread="elsewhere")
    assert "152" in reply.text


async def test_a_total_for_just_the_party_has_the_cover_charge(open_bot):
    bot = await open_bot(venue().replace("[venue.facts]\n", FACTS) + ROOM)
    await bot.say("ann", f"{DRAFT}, set menu")
    assert "which makes 164" in (await bot.say("ann", "how much is that in total for just the four of us?")).text
