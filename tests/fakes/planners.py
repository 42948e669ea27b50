"""Scripts a plan on an `OpenAIServer`: every part settles at the first attempt, unless it is scripted again."""

import re

GOOD = {"summary": "Share the dishes.", "verdict": "good", "gap": None}
SHORT = {"summary": "Eat something.", "verdict": "falls_short", "gap": "It ignores the vegans."}
OUTLINE = {
    "summary": "A relaxed send-off.",
    "steps": ["Collect the money.", "Sign the card."],
    "venue": None,
    "topics": [],
}


def part_of(request):
    return re.search(r"(?:Your|The) part: (.*)", request.user)[1]


def agent_of(request):
    return re.search(r"You are the (logical|creative) planner", request.system)[1]


def script_plan(server, parts=("Food", "Gift"), **outline):
    server.script("PartsAnswer", {"parts": list(parts)})
    server.script("IdeaAnswer", lambda request: {"idea": f"A {agent_of(request)} idea."})
    server.script("MergeAnswer", GOOD)
    server.script("AdviceAnswer", {"logical": "Count the vegans.", "creative": "Surprise the vegans."})
    server.script("OutlineAnswer", OUTLINE | outline)
