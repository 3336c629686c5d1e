"""Times each MCP tool as an agent meets it: in a real `mind mcp`, over its standard streams."""

import asyncio
import json
import os
import time
from collections.abc import Mapping
from statistics import median
from typing import Any

from mcp import Client, StdioServerParameters

from benchmarks.speed.minds import MANAGE
from benchmarks.speed.requests import REPEATS, Timing
from benchmarks.speed.samples import Samples

Calls = list[tuple[str, dict[str, Any]]]


def time_tools(templates: list[str], samples: Samples) -> dict[str, Timing]:
    # The samples come from the ORM, which refuses to run beside an event loop.
    calls = {t: [_parse(samples.fill(t)) for _ in range(1 + REPEATS)] for t in templates}
    return asyncio.run(_time_all(calls))


def _parse(call: str) -> tuple[str, dict[str, Any]]:
    name, _, arguments = call.partition(" ")
    return name, json.loads(arguments)


async def _time_all(calls: Mapping[str, Calls]) -> dict[str, Timing]:
    python, script = MANAGE
    server = StdioServerParameters(command=python, args=[script, "mcp"], env=dict(os.environ))
    timings = {}
    async with Client(server) as client:
        for template, repeats in calls.items():
            seconds = [await _time(client, *call) for call in repeats]
            timings[template] = Timing("MCP tools", median(seconds[1:]))
    return timings


async def _time(client: Client, name: str, arguments: dict[str, Any]) -> float:
    began = time.perf_counter()
    result = await client.call_tool(name, arguments)
    if result.is_error:
        raise RuntimeError(f"{name} failed: {result.content}")
    return time.perf_counter() - began
