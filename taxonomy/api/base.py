from rest_framework.generics import GenericAPIView

from mindbase.actors import Actor, actor_of
from taxonomy.domain.sight import Sight
from taxonomy.models import Node


class TaxonomyView(GenericAPIView[Node]):
    @property
    def actor(self) -> Actor:
        return actor_of(self.request)

    @property
    def sight(self) -> Sight:
        return Sight.of(agent=self.actor.is_agent)
