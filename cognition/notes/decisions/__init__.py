"""Decision records: the entities that they give, what they chose, and which still hold."""
