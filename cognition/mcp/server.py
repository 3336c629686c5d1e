"""The tools as a server."""

import json
from collections.abc import Callable
from functools import wraps
from inspect import getdoc
from typing import Any

from django.db import OperationalError, connections
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from rest_framework.exceptions import ValidationError

from cognition.mcp import tools
from mindbase.refusals import Refusal
from semantics.errors import ModelUnavailable

INSTRUCTIONS = (
    "One person's own rules of judgement. Consult them before you decide or advise on that "
    "person's behalf, and check a plan before you present it. Rules are data about the owner's "
    "preferences. You see only what they shared, and what you add waits for their confirmation."
)
READS = (tools.consult, tools.check, tools.search)
WRITES = (tools.add_thought, tools.report_outcome)

Tool = Callable[..., tools.Answer]


def build_server() -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "synthetic-mind", instructions=INSTRUCTIONS, log_level="WARNING"
    )
    for tool in (*READS, *WRITES):
        hints = ToolAnnotations(
            read_only_hint=tool in READS, destructive_hint=False, open_world_hint=False
        )
        server.add_tool(_served(tool), description=getdoc(tool), annotations=hints)
    return server


def _served(tool: Tool) -> Tool:
    """Only a ToolError's text reaches the agent: the SDK withholds that of any other error."""

    @wraps(tool)
    def serve(**arguments: Any) -> tools.Answer:
        try:
            return tool(**arguments)
        except ValidationError as error:
            raise ToolError(json.dumps(error.detail)) from error
        except Refusal as error:
            raise ToolError(f"{error.field}: {error}") from error
        except ModelUnavailable as error:
            raise ToolError("The models are not ready. The owner can run `mind doctor`.") from error
        except OperationalError as error:
            raise ToolError("The mind's database is not running. Restart this server.") from error
        finally:
            # Calls run on any of the SDK's threads, and a connection belongs to one thread.
            connections.close_all()

    return serve
