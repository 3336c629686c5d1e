"""Results as Markdown tables."""

from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float | None
"""A float shows three decimals. None is a figure that the cases leave undefined."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        grid = "\n".join(f"| {' | '.join(map(_show, line))} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {self.title}", grid, self.note]))


def _show(cell: Cell) -> str:
    if cell is None:
        return "n/a"
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return " ".join(str(cell).split()).replace("|", r"\|")
