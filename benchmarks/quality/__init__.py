"""How well the mind judges, on cases that nothing was tuned on.

A section is a module of this package with `run(options: Options) -> list[Table]`.
"""

from benchmarks.quality.options import Options
from benchmarks.quality.tables import Table

__all__ = ["Options", "Table"]
