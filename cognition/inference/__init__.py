"""From unread thoughts to proposals. Start at `pipeline`."""
