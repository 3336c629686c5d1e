"""Which proposals deserve the owner's attention first, and how many a day."""

from datetime import timedelta

DAILY_BATCH = 15
SKIPPED_FOR = timedelta(days=7)

BONUSES = {"disputes_approved": 0.4, "conflicting": 0.2, "recurring": 0.3}
"""Added to a proposal's confidence to give its place in the queue."""

CLARITY_WEIGHT = 0.8
"""A lesson that was read clearly comes before a firm rule that may have been misread."""

TASTE_WEIGHT = 0.5
"""Taste is a proposal's mean similarity to recent approvals less that to recent rejections."""

TASTE_SAMPLE = 200
FAMILIAR_FROM = 0.3

SAME_THEME_FROM = 0.6
RELATED_FROM = 0.45
