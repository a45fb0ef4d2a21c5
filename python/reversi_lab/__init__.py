"""Reversi for Python: batches of games as arrays, an exact solver, agents and tournaments.

>>> import reversi_lab as rl
>>> rl.solve(rl.Position.start(4)).score
-10
"""

import importlib
from typing import TYPE_CHECKING, Any

from ._agents import Game, Move, Option, Side, Square, Turn
from ._errors import AgentError, Error, FileError, IllegalMoveError, InputError, MissingFileError
from ._native import VERSION, GameRecord, Position

if TYPE_CHECKING:
    from ._batch import Batch, Children, legal, observe
    from ._dataset import Dataset, dataset
    from ._lab import Analysis, Grade, Report, Solution, analyze, read_games, report, solve
    from ._players import Agent, agent
    from ._search import Network, Search, search
    from ._symmetry import Symmetry, symmetries
    from ._tournament import Results, Standings, tournament

__version__ = VERSION
__all__ = [
    "Agent",
    "AgentError",
    "Analysis",
    "Batch",
    "Children",
    "Dataset",
    "Error",
    "FileError",
    "Game",
    "GameRecord",
    "Grade",
    "IllegalMoveError",
    "InputError",
    "MissingFileError",
    "Move",
    "Network",
    "Option",
    "Position",
    "Report",
    "Results",
    "Search",
    "Side",
    "Solution",
    "Square",
    "Standings",
    "Symmetry",
    "Turn",
    "agent",
    "analyze",
    "dataset",
    "legal",
    "observe",
    "read_games",
    "report",
    "search",
    "solve",
    "symmetries",
    "tournament",
]

# A plugin's worker cuts `__all__` down to the pure module's, so that `import *` hides none of an agent's own names.
_PUBLIC = tuple(__all__)

# A pickle names a class by its module, and must open with and without the package.
for _shared in (Game, Move, Option, Side, Square, Turn):
    _shared.__module__ = __name__

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Imports the rest on first use, so that commands and plugins do not wait for NumPy."""
        parts = ("_lab", "_players", "_tournament", "_batch", "_search", "_symmetry", "_dataset")
        for part in parts if name in _PUBLIC else ():
            names = vars(importlib.import_module(f"{__name__}.{part}"))
            if name in names:
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(_PUBLIC)
