"""The curator's tool. Every write goes through a service."""

from taxonomy.admin import entities, kinds, terms

__all__ = ["entities", "kinds", "terms"]
