"""One function per use case, called alike by the lab, admin, API, commands and MCP."""
