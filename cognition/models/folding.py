"""Text as search sees it: lower case, without accents."""

from django.contrib.postgres.indexes import GinIndex, OpClass
from django.db import models


class Folded(models.Func):
    """The given columns, joined and folded by the database's `folded` function."""

    function = "folded"
    arg_joiner = " || ' ' || "
    output_field = models.TextField()


def search_index(name: str, *columns: str) -> GinIndex:
    return GinIndex(OpClass(Folded(*columns), name="gin_trgm_ops"), name=name)
