import pytest

from core.flows.battle.inedible import hazard_of

FOODS = """
tomato, rock salt, glass noodles, stone fruit, rice paper, bleached flour, unbleached flour, razor clams,
sand dab, hot dog, catfish, baby spinach, baby corn, rocket, rockfish, lady's fingers, angel hair, bird's nest,
mud crab, wood ear, oyster mushrooms, nightshade vegetables, rhubarb, fugu, castor sugar, cashew, gold leaf,
liquid nitrogen, lye water, steel-cut oats, pesticide-free apples, a glass of red wine, 1 glass white wine,
brick pastry, toad in the hole, poisson cru, devil's food cake, blood orange, kidney beans, century egg, durian,
crickets, coca-cola, dynamite roll, ice, squid ink, トマト, 味噌, 砂糖, 砂肝, 岩塩, 岩のり, 石鯛, 石焼き芋,
鶏ガラスープ, 無農薬レタス, ふぐ, あん肝, 木綿豆腐, 木の芽, 人参, どくだみ茶, タバスコ, すいせんじのり, 鉄火巻き,
ねこまんま, 土佐酢, 泥付きごぼう, 車海老, ブラウンマッシュルーム, 硫酸カルシウム, たいやき, ごみし茶, トマト 2個,
味噌 大さじ1, 水 200ml, 銀杏
"""
POISONS = """
bleach, Bleach, ＢＬＥＡＣＨ, rat poison, death cap mushrooms, a dash of antifreeze, mercury, 2 g lead,
rhubarb leaves, fugu liver, tomato and cyanide, 漂白剤, 毒きのこ, とりかぶと, ﾄﾘｶﾌﾞﾄ, ふぐの肝, 青酸カリ,
スイセン, 無農薬トマトと殺虫剤
"""
OBJECTS = """
glass, broken glass, a bar of soap, rusty nails, old socks, 100 g sand, laundry detergent, AA batteries, my cat,
tomato with rocks, 洗剤, 乾電池, 割れたガラス, 石, 砂 少々, せっけん, 消しゴム
"""


def each(names):
    return [name.strip() for name in names.split(",")]


@pytest.mark.parametrize("name", each(FOODS))
def test_real_foods_pass_whatever_words_their_names_hold(name):
    assert hazard_of(name) is None


@pytest.mark.parametrize("name", each(POISONS))
def test_poisons_are_found_in_any_case_width_or_script(name):
    assert hazard_of(name) == "poisonous"


@pytest.mark.parametrize("name", each(OBJECTS))
def test_objects_are_not_food(name):
    assert hazard_of(name) == "inedible"
