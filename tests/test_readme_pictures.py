"""The conversations behind the README's pictures still end as the README says."""

from PIL import Image

from scripts.pictures import scenes
from scripts.pictures.__main__ import FOLDER
from scripts.pictures.thread import draw_thread


async def test_the_booking_is_asked_about_read_back_and_confirmed():
    posts = await scenes.booking()
    assert [post.says.tone for post in posts if post.writer == "Maitre"] == ["question", "read_back", "done"]
    assert draw_thread(posts).height > draw_thread(posts[:2]).height


async def test_the_poll_is_one_card_that_has_counted_everybody():
    (card,) = (post.says for post in await scenes.poll() if post.writer == "Maitre")
    assert card.sections[0].text == "○ Ann, Bob, Cy +1"


async def test_the_battle_reaches_its_menu():
    with Image.open(FOLDER / "menu.png") as shown:
        assert (await scenes.menu(FOLDER / "battle.json")).width == shown.width
