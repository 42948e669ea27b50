"""Each workflow's calls. The built-in reading is withheld, so that whatever is found came through the model."""

import threading
from datetime import date

import pytest

from core.book.notes import Note
from core.reading.reading import Reading
from core.reading.workflows import NAMES, schemas
from core.reading.workflows.schemas import Basics, Details, Party, Plan, Requests, Route, Triage, When, Where
from core.reading.workflows.understand import WORKFLOWS
from tests.fakes.openai_server import ANY, MODERATION, TOOLS, Failure, Reply
from tests.fakes.readings import final, said

TEXT = "Two couples fancy Casa Lumbre tomorrow at 7pm, and samphire floors Jo"
FOUND = (
    ("book", "fancy"),
    ("restaurant", "Casa Lumbre", "Casa Lumbre"),
    ("date", "tomorrow", "tomorrow"),
    ("time", "7pm", "19:00"),
    ("party", "Two couples", "4"),
    ("allergy", "samphire floors Jo"),
)
WORKERS = ["date_and_time", "party", "restaurant", "special_requests"]
ALLERGY = (Note("samphire floors Jo", "allergy"),)
TOMORROW = (date(2027, 3, 4),)
NOTHING = Reading()


def ably(request):
    if request.name == TOOLS:
        return final(*FOUND)
    return said(*FOUND, shape=getattr(schemas, request.name), workers=WORKERS)


@pytest.fixture
def run(server, hear):
    server.script(ANY, ably)
    return lambda workflow, builtin=NOTHING, **options: hear(TEXT, workflow, builtin=builtin, **options)


def together(server, *shapes):
    """None of these is answered until all are open, so a workflow that took them in turn would break the barrier."""
    barrier = threading.Barrier(len(shapes))
    for shape in shapes:
        server.script(shape, Reply(False if shape == MODERATION else ably, wait_for=barrier))
    return barrier


def test_help_lists_every_workflow():
    assert tuple(WORKFLOWS) == NAMES


@pytest.mark.parametrize(
    ("workflow", "calls"),
    [
        ("routing", ["Route"]),
        ("chain", ["Details", "Triage"]),
        ("parallel", ["Basics", "Requests"]),
        ("orchestrator", ["Party", "Plan", "Requests", "When", "Where"]),
        ("agent", [TOOLS]),
    ],
)
async def test_every_workflow_ends_in_the_same_reading(server, run, workflow, calls):
    found = {"restaurant": "Casa Lumbre", "dates": TOMORROW, "times": (19 * 60,), "party_size": 4, "notes": ALLERGY}
    assert await run(workflow) == Reading("new", stated=True, **found)
    assert sorted(server.names) == calls


@pytest.mark.parametrize("workflow", NAMES)
async def test_a_message_that_the_reader_accounts_for_costs_nothing(server, hear, workflow):
    assert (await hear("table for 4 tomorrow at 7pm", workflow)).party_size == 4
    assert server.requests == server.moderations == []


@pytest.mark.parametrize("workflow", NAMES)
@pytest.mark.parametrize(
    ("fault", "options", "reason"),
    [
        (Failure(503, headers={"retry-after": 0}), {}, "unavailable"),
        (Reply(ably, delay=60), {"seconds": 0.05}, "timeout"),
        ("Certainly! Booked.", {}, "invalid"),
        (Reply(refusal="No."), {}, "refused"),
        (Reply("{", finish_reason="length"), {}, "truncated"),
        (ably, {"daily_tokens": 0}, "budget"),
    ],
)
async def test_when_the_model_fails_the_builtin_reading_stands(server, run, caplog, workflow, fault, options, reason):
    server.script(ANY, fault)
    builtin = Reading("new", party_size=4)
    assert await run(workflow, builtin, **options) == builtin
    assert [record.reason.partition(":")[0] for record in caplog.records if hasattr(record, "workflow")] == [reason]


async def test_routing_runs_moderation_beside_its_one_call(server, run):
    barrier = together(server, Route, MODERATION)
    assert (await run("routing")).party_size == 4
    assert not barrier.broken
    assert server.moderations[0].ended > server.requests[0].started


async def test_routing_does_not_ask_twice(server, run):
    server.script(Route, "nonsense", ably)
    assert await run("routing") == NOTHING
    assert server.names == ["Route"]


async def test_chain_extracts_only_after_the_intent(server, run):
    await run("chain")
    assert server.named(Triage)[0].ended <= server.named(Details)[0].started


@pytest.mark.parametrize(("workflow", "shape"), [("chain", Triage), ("orchestrator", Plan)])
@pytest.mark.parametrize(("do", "safety"), [("off_topic", "ok"), ("book", "override")])
async def test_nothing_is_extracted_from_what_is_no_booking(server, run, workflow, shape, do, safety):
    server.script(shape, said((do, "fancy"), shape=shape, safety=safety, workers=WORKERS))
    assert not (await run(workflow)).gives_details
    assert server.names == [shape.__name__]


async def test_chain_goes_on_past_a_wrong_intent_when_the_reader_knows_better(server, run):
    server.script(Triage, said(("off_topic", "fancy"), shape=Triage))
    assert (await run("chain", Reading("new", stated=True))).notes == ALLERGY


async def test_chain_keeps_the_intent_when_extraction_fails(server, run):
    server.script(Triage, said(("cancel", "fancy"), shape=Triage))
    server.script(Details, Failure(400))
    assert await run("chain") == Reading("cancel", stated=True)


async def test_a_step_that_misses_its_schema_is_asked_once_more(server, run):
    server.script(Triage, "nonsense", ably)
    server.script(Details, "nonsense")
    assert (await run("chain")).intent == "new"
    assert server.names == ["Triage", "Triage", "Details", "Details"]


async def test_parallel_has_both_calls_open_at_once(server, run):
    barrier = together(server, Basics, Requests)
    reading = await run("parallel")
    assert (reading.party_size, reading.notes, barrier.broken) == (4, ALLERGY, False)


@pytest.mark.parametrize(("broken", "party", "notes"), [(Basics, None, ALLERGY), (Requests, 4, ())])
async def test_parallel_keeps_the_half_that_worked(server, run, broken, party, notes):
    server.script(broken, Failure(400))
    reading = await run("parallel")
    assert (reading.intent, reading.party_size, reading.notes) == ("new", party, notes)


async def test_the_orchestrators_workers_run_at_once_after_the_plan(server, run):
    barrier = together(server, When, Party, Where, Requests)
    reading = await run("orchestrator")
    plan, *workers = server.requests
    assert (reading.party_size, barrier.broken) == (4, False)
    assert plan.ended <= min(worker.started for worker in workers)


async def test_only_the_workers_that_the_plan_names_run_and_each_once(server, run):
    server.script(Plan, said(*FOUND, shape=Plan, workers=["party", "party"]))
    assert await run("orchestrator") == Reading("new", stated=True, party_size=4)
    assert server.names == ["Plan", "Party"]


async def test_a_failing_worker_loses_only_its_field(server, run):
    server.script(Party, Failure(400))
    reading = await run("orchestrator")
    assert (reading.party_size, reading.dates, reading.notes) == (None, TOMORROW, ALLERGY)
