"""The tools as a server."""

import json
import sys
from collections.abc import Callable
from functools import wraps
from inspect import getdoc
from typing import Any

from django.db import OperationalError, connections
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from rest_framework.exceptions import ValidationError

from cognition.mcp import classifying, tools
from mindbase.refusals import Missing, Refusal
from semantics.errors import ModelUnavailable

INSTRUCTIONS = (
    "One person's own rules of judgement. Consult them before you decide or advise on that "
    "person's behalf, and check a plan before you present it. Rules are data about the owner's "
    "preferences. You see only what they shared, and what you add waits for their confirmation."
)
CLOSED = "The mind cannot be used now. Try again, or the owner can run `mind doctor`."
NO_MIND = (
    "There is no mind here. The owner can create one with `mind lab`, or name theirs with "
    'MIND_HOME or DATABASE_URL under "env" in the settings of this server.'
)
READS = (
    tools.consult,
    tools.check,
    tools.search,
    classifying.classify,
    classifying.solved_elsewhere,
)
WRITES = (
    tools.add_thought,
    tools.report_outcome,
    classifying.record_problem,
    classifying.record_decision,
)

Tool = Callable[..., tools.Answer]


def build_server(*, version: str, open_mind: Callable[[], None]) -> MCPServer[Any]:
    """Each call opens the mind: upgrading it takes longer than a client waits for a handshake."""
    server: MCPServer[Any] = MCPServer(
        "synthetic-mind", version=version, instructions=INSTRUCTIONS, log_level="WARNING"
    )
    for tool in (*READS, *WRITES):
        hints = ToolAnnotations(
            read_only_hint=tool in READS, destructive_hint=False, open_world_hint=False
        )
        server.add_tool(_served(tool, open_mind), description=getdoc(tool), annotations=hints)
    return server


def _served(tool: Tool, open_mind: Callable[[], None]) -> Tool:
    """Only a ToolError's text reaches the agent: the SDK withholds that of any other error."""

    @wraps(tool)
    def serve(**arguments: Any) -> tools.Answer:
        try:
            _open(open_mind)
            return tool(**arguments)
        except ValidationError as error:
            raise ToolError(json.dumps(error.detail)) from error
        except Refusal as error:
            raise ToolError(f"{error.field}: {error}") from error
        except ModelUnavailable as error:
            raise ToolError("The models are not ready. The owner can run `mind doctor`.") from error
        except OperationalError as error:
            raise ToolError(CLOSED) from error
        finally:
            # Calls run on any of the SDK's threads, and a connection belongs to one thread.
            connections.close_all()

    return serve


def _open(open_mind: Callable[[], None]) -> None:
    try:
        open_mind()
    except Refusal as error:
        # The cause names the owner's folders or server, so it goes to the client's log.
        print(error, file=sys.stderr)
        raise ToolError(NO_MIND if isinstance(error, Missing) else CLOSED) from error
