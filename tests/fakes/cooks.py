"""Scripts a whole battle on an `OpenAIServer`.

    script_battle(server)                                   # agrees in round 2
    script_battle(server, consensus=[10] * 5)               # never agrees
    script_battle(server, pitch="@everyone, behold!")       # any field of any cook, by its name
    script_battle(server, hold={("judge", 1): event})       # that turn hangs until the threading.Event is set

Each answer follows from the round in the request, so a step that is played again after a crash gets the same one.
Every turn holds its `mark`, once, and the recipe holds `MENU`.
"""

import re

from tests.fakes.openai_server import Reply

SCHEMAS = {
    "OpeningAnswer": "alchemist",
    "ComebackAnswer": "alchemist",
    "AuditAnswer": "accountant",
    "RulingAnswer": "judge",
}
COOKS = ("alchemist", "accountant", "judge")
DISH = "Embered Tomato in Miso Glass"
MENU = "Char the tomatoes for 6 minutes."


def mark(cook, round_):
    return f"So says the {cook} in round {round_}."


def marks(rounds):
    """Those of a whole battle, in order."""
    return [mark(cook, round_) for round_ in range(1, rounds + 1) for cook in COOKS]


def answer(schema, round_=1, **fields):
    """A valid answer. `fields` that belong to other cooks are ignored."""
    proposal = {
        "technique": "Bury it in embers.",
        "pairing": "burnt white chocolate",
        "pitch": f"I bottle the sunset! {mark('alchemist', round_)}",
        "madness": 50 + 9 * round_,
    }
    usual = {
        "OpeningAnswer": {"verdict": "edible", **proposal},
        "ComebackAnswer": {"retort": "Count your beans, clerk.", "to_audience": "I hear you, gallery.", **proposal},
        "AuditAnswer": {
            "attack": "Forty minutes an order. Ash is not a garnish.",
            "price": 40 + round_,
            "demand": f"Use the grill. {mark('accountant', round_)}",
        },
        "RulingAnswer": {
            "ruling": f"The smoke stays and the pit goes. {mark('judge', round_)}",
            "dish": DISH,
            "description": "Smoke, salt and a little sweetness.",
            "ingredients": ["400 g tomatoes", "2 tbsp white miso"],
            "steps": [MENU, "Glaze with the miso."],
            "listed_as": ["tomatoes", "miso"],
            "best_insult": "Ash is not a garnish.",
            "consensus": 85,
        },
    }[schema]
    return {key: fields.get(key, value) for key, value in usual.items()}


def script_battle(server, consensus=(40, 85), *, hold=None, delay=0, **fields):
    """`consensus` is the Judge's score in each round."""

    def play(request):
        round_ = int(re.match(r"Round (\d)", request.user)[1])
        score = consensus[min(round_, len(consensus)) - 1]
        gate = (hold or {}).get((SCHEMAS[request.name], round_))
        return Reply(answer(request.name, round_, consensus=score, **fields), delay=delay, wait_for=gate)

    for schema in SCHEMAS:
        server.script(schema, play)
