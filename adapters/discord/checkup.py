"""What `maitre doctor` asks Discord. It never opens the gateway, so it is safe beside a running bot."""

import asyncio

import discord

from adapters.discord import errors
from adapters.discord.client import may_read_content, prepare_library
from adapters.discord.invite import invite_link
from core.checkup import Finding

_PATIENCE = 20.0


async def check(token: str, api_url: str | None = None, gateway_url: str | None = None) -> list[Finding]:
    prepare_library(api_url, gateway_url)
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(_PATIENCE):
            await client.login(token)
            application = client.application or await client.application_info()
            in_a_server = bool(await client.http.get_guilds(limit=1, with_counts=False))
    except discord.LoginFailure:
        return [Finding("failed", errors.TOKEN_REFUSED, errors.TOKEN_MEND)]
    except Exception as error:  # something that is not Discord may answer, with anything
        return [Finding("failed", errors.unreachable(error), errors.NETWORK_MEND)]

    link = invite_link(str(application.id))
    findings = [
        Finding("ok", f"Discord accepts the token of {application.name}."),
        Finding("ok", "Discord's message-content intent is on.")
        if may_read_content(application)
        else Finding("warning", errors.INTENT_OFF, errors.INTENT_MEND),
        Finding("ok", f"The bot is in a Discord server. To add it to another: {link}")
        if in_a_server
        else Finding("warning", "The bot is in no Discord server yet.", f"Invite it: {link}"),
    ]
    if application.bot_public:
        problem = "The Discord bot is public: anybody can add it to their own server, book tables and use your model."
        fix = "In the developer portal, set Installation > Install Link to None, then switch off Bot > Public Bot."
        findings.append(Finding("warning", problem, fix))
    if application.interactions_endpoint_url:
        problem = "Discord sends commands and taps to an Interactions Endpoint URL, so the bot never gets them."
        findings.append(Finding("failed", problem, "Clear it under General Information in the developer portal."))
    return findings
