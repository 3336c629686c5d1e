from typing import Any

from rest_framework.generics import GenericAPIView

from mindbase.actors import Actor, actor_of
from taxonomy.models import Node


class TaxonomyView(GenericAPIView[Node]):
    @property
    def actor(self) -> Actor:
        return actor_of(self.request)

    @property
    def sight(self) -> dict[str, Any]:
        """The keyword that hides from an agent whatever the owner has not confirmed."""
        return {"confirmed_only": self.actor.is_agent}
