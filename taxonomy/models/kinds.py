from typing import ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from mindbase.models import Audited, State
from taxonomy.domain.facets import ANCHORED, VOCABULARY
from taxonomy.labels import kind_label


class Kind(Audited):
    """A kind of entity. A profile is the kinds that share its name."""

    AUDITED = ("needs_identity", "active")
    WITHDRAWN: ClassVar[State] = {"active": False}

    name = models.SlugField(_("name"), max_length=40, unique=True, allow_unicode=True)
    profile = models.SlugField(_("profile"), max_length=40, allow_unicode=True)
    needs_identity = models.BooleanField(_("must have an identity"), default=False)
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("kind of entity")
        verbose_name_plural = _("kinds of entity")
        ordering = ("profile", "name")
        constraints = (
            models.CheckConstraint(
                condition=~models.Q(name__in=VOCABULARY), name="kind_is_not_vocabulary"
            ),
        )

    def __str__(self) -> str:
        return kind_label(self.name)

    @classmethod
    def anchored(cls) -> set[str]:
        """The kinds that must have an identity."""
        return {*ANCHORED, *cls.objects.filter(needs_identity=True).values_list("name", flat=True)}
