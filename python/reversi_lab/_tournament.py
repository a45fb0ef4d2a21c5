"""Tournaments between functions and named agents."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._errors import InputError, expect
from ._native import GameRecord
from ._players import Agent, Player, asker, name_of


class Standings(list[dict[str, Any]]):
    """A dict for each agent, strongest first, as `--json` prints them. `pandas.DataFrame` takes the list."""

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[object]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

        def cells(row: dict[str, Any]) -> list[object]:
            elo, low, high = (
                end if row[key] is None else f"{round(row[key]):+}"
                for key, end in (("elo", ""), ("elo_low", "-∞"), ("elo_high", "+∞"))
            )
            counts = [row[key] for key in ("agent", "wins", "draws", "losses", "forfeits")]
            return [*counts, f"{row['score']:.1%}", elo, f"{low} to {high}"]

        head = line("th", ["Agent", "Won", "Drawn", "Lost", "Forfeits", "Score", "Elo", "95% interval"])
        return f"<table><thead>{head}</thead><tbody>{''.join(line('td', cells(row)) for row in self)}</tbody></table>"


@dataclass(frozen=True, repr=False)
class Results:
    """What a tournament found. It prints as the command's table."""

    standings: Standings
    verdict: str
    """One sentence that says who is stronger, or that these games cannot tell."""
    games: list[GameRecord]
    json: dict[str, Any]
    """All that `--json` prints, with each size, each pairing and the seed."""
    _text: str

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        sentences = " ".join([self.verdict, *self.json["notes"]])
        return f"{self.standings._repr_html_()}<p>{html.escape(sentences)}</p>"


def tournament(
    agents: Iterable[Player] | Mapping[str, Player],
    games: int | None = None,
    seed: int | None = None,
    *,
    extend: bool = False,
    **options: object,
) -> Results:
    """Plays pairs of games between every two of some agents: `choose` functions, or names as the command takes them.

    A dict gives them names of your own. The options are the flags of `reversi tournament`, such as `sizes=[6, 8]`,
    `move_time="50ms"` or `out="cup"`. An agent's fault forfeits its game, with a warning.
    """
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        raise InputError(f"the agents cannot be {agents!r}; give a list, such as [choose, 'minimax']")
    named = agents.items() if isinstance(agents, Mapping) else ((None, player) for player in agents)
    given = {"games": games, "seed": seed, **options}.items()
    summary, text, played = _native.tournament(
        [_entrant(name, player) for name, player in named],
        [(key.replace("_", "-"), text) for key, value in given if value is not None for text in _texts(value)],
        bool(extend),
    )
    found = json.loads(summary)
    return Results(Standings(found["standings"]), found["verdict"], played, found, text)


def _entrant(name: str | None, player: Player) -> tuple[str | None, str | Callable[..., object]]:
    expect("an agent's name", name, (str, type(None)), "a text")
    if isinstance(player, Agent) or not callable(player):
        return name, name_of(player)
    function = getattr(player, "func", player)
    return name or getattr(function, "__name__", type(function).__name__).strip("<>"), asker(player)


def _texts(value: object) -> list[str]:
    """An option's value as it would be typed, or each item of a list."""
    if isinstance(value, (str, os.PathLike)):
        return [os.fsdecode(value)]
    return [text for item in value for text in _texts(item)] if isinstance(value, Iterable) else [str(value).lower()]
