"""Every `/host` command that a reply suggests is one that the bot takes."""

import re

import pytest

from core.catalogue import catalogue, languages
from core.dialogue.host.verbs import leading_verb
from tests.harness import venue

COMMAND = re.compile(r"/host ((?:(?!/host|, or |\. | [をでのやと](?: |[おごよ確入は]|す)|。)[^\n`])+)")
PATTERN = re.compile(
    r"[A-Z]{3,}(?!-)|\[|\{(?!code)|お客様|日付|お名前|席名|, (?:show|stop|decline)|^block or|^find takes"
)
"""Not a command but the shape of one, of which only the verb can be tried."""
ANSWERS = ("host.form.by_command",)
"""These suggest an answer to an open draft."""
NAME_A_VERB = ("import.", "terminal.", "slack.", "sheet.more", "host.find.none", "usage.problem.verb", "host_words.")


def suggested(language):
    for key, text in catalogue(language).entries.items():
        for found in COMMAND.findall(text) if isinstance(text, str) else ():
            yield key, found.strip(" 、.,")


@pytest.mark.parametrize("language", languages())
async def test_a_suggested_command_works_as_suggested(open_bot, language):
    bot, say = await open_bot(venue(tables=(("7", 4), ("9", 4), ("11", 8)))), catalogue(language)
    booking = await bot.book("host", f"/host book {'田中' if language == 'ja' else 'Tanaka'} for 2 today 7pm")
    tried = 0
    for key, words in suggested(language):
        if key in ANSWERS:
            await bot.say("host", "/host book Kim for 2 Friday 8pm")
        elif PATTERN.search(words) or key.startswith(NAME_A_VERB):
            is_prose = key.startswith(("usage.problem.verb", "host_words.", "terminal.")) or words.startswith("{verb}")
            assert is_prose or leading_verb(words.partition("・")[0])[0], (key, words)
            continue
        answer = await bot.say("host", f"/host {words.replace('{code}', booking.code)}")
        refusals = (catalogue(each)("usage.nothing_done") for each in languages())
        assert answer.replies, (key, words)
        assert not any(refusal in answer.text for refusal in refusals), (key, words, answer.text)
        if answer.asking:
            await bot.say("host", f"/host {say('host_words.verb.cancel').partition('|')[0]}")
        tried += 1
    assert tried > 20
