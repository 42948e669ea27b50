"""Stage directions. Left to itself a model plays the same scene in every round of every battle.

Some harden a cook and some soften them, so the round in which they agree, if they do, differs from battle to battle.
"""

from hashlib import sha256

from core.dialogue.run_commands import Cook

_ENTRANCES: dict[Cook, tuple[str, ...]] = {
    "alchemist": (
        "Announce the dish as the end of a feud between the ingredients.",
        "The dish came to you in a dream, in an embarrassing place.",
        "This dish once got you thrown out of somewhere. You are proud of that.",
        "Present the dish as a rescue: these ingredients have been wasted on other cooks.",
        "Dedicate the dish to somebody who doubted you.",
        "Present a small domestic accident as a scientific breakthrough.",
    ),
    "accountant": (
        "Say in the plainest words what this dish really is.",
        "Read out one line of the Alchemist's expenses.",
        "Describe the moment when a paying guest first sees it.",
        "Report what the insurer said.",
        "Begin with what sounds like praise.",
        "Compare it with a far cheaper thing that does the same job.",
    ),
    "judge": (
        "You have just tasted it, against advice.",
        "Cite a precedent from an earlier, ridiculous case.",
        "Enter one item as evidence.",
        "You have missed lunch for this.",
    ),
}
_LATER: dict[Cook, tuple[str, ...]] = {
    "alchemist": (
        "You have been insulted. Undo the Judge's compromise with something worse.",
        "Obey the demand to the letter, in a way that makes the Accountant regret it.",
        "Turn the Accountant's own figure into your weapon.",
        "Reveal something that you know about the Accountant's own eating habits.",
        "Give way on the costly part, and claim that this was your plan all along.",
        "Try to seduce the Accountant with one cheap, irresistible touch.",
        "Threaten to resign, and stay for one more idea.",
        "Invoke your old master, whose fate does not help your case.",
    ),
    "accountant": (
        "You have found a hidden cost that everybody missed.",
        "Recall a kitchen that you closed for less than this.",
        "You have tasted it and, to your horror, liked it. Hide that badly.",
        "Read out the one-star review that it will get.",
        "Speak for the person who has to wash up.",
        "You have noticed that it might make money. Resent that, and ask for something petty.",
        "Deliver the dish's obituary.",
        "Take back something that you had let pass.",
    ),
    "judge": (
        "Fine one of them something absurd.",
        "Strike one remark from the record, and repeat it as you do.",
        "Side plainly with one of them this time.",
        "You have been eating the evidence.",
        "Point out what the two of them have in common. They will hate it.",
        "Cite a rule of the court that you have just made up.",
    ),
}


def cue(cook: Cook, round_: int, seed: str) -> str:
    """The same for a step that is played again, and never the same twice in a battle."""
    pool = _ENTRANCES[cook] if round_ == 1 else _LATER[cook]
    shuffled = sorted(pool, key=lambda each: sha256(f"{seed}{each}".encode()).digest())
    return shuffled[round_ - 1]
