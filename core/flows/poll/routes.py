"""What the router needs of polls."""

from core.dialogue import team_commands as t
from core.dialogue.commands import Command
from core.dialogue.frames import Frame
from core.dialogue.team_frames import PollBooking, PollDays, PollDietRemoval
from core.flows import new
from core.flows.poll import organise, vote, winner
from core.flows.routes import Handler, QuestionFlow

COMMANDS: dict[type[Command], Handler] = {
    t.StartPoll: organise.start,
    t.AmendPoll: organise.amend,
    t.ClosePoll: organise.close,
    t.DropPoll: organise.drop,
    t.CastVote: vote.cast,
    t.TapVote: vote.tap,
    t.AddPollGuest: vote.add_guest,
    t.RemovePollDiet: vote.start_removing_diet,
    t.OfferPollButtons: vote.offer_buttons,
    t.RemoveVoter: vote.remove_voter,
    t.ShowPoll: vote.show,
    t.BookWinner: winner.start,
}
QUESTIONS: dict[type[Frame], QuestionFlow] = {
    PollDays: QuestionFlow("poll", organise.ask_for_days),
    PollDietRemoval: QuestionFlow("poll", vote.ask_to_remove_diet, vote.remove_diet, "talk.dropped.modify"),
    PollBooking: QuestionFlow("poll", winner.ask, winner.confirm, "poll.not_booked", new.deny),
}
