"""The mind for agents, over the Model Context Protocol."""
