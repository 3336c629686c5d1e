from functools import partial
from typing import Any

from mindbase.commands import MindCommand
from mindsite import __version__
from mindsite.opening import open_mind


class Command(MindCommand):
    help = "Serve the shared rules to an agent over MCP, on standard input and output."

    def handle(self, *args: Any, **options: Any) -> None:
        from cognition.mcp.server import build_server

        build_server(version=__version__, open_mind=partial(open_mind, create=False)).run("stdio")
