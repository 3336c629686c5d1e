"""What both apps stand on: actors, refusals, the audit trail and API plumbing."""
