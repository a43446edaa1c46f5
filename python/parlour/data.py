"""Training data: positions with exact scores or search values.

>>> from parlour import Game, data
>>> labels = data.label(data.Sample(Game("four"), 10, seed=1), nodes=100_000, progress=False)
>>> labels.observations.shape
(10, 2, 6, 7)
"""

from __future__ import annotations

import hashlib
import json
import os
import random
import sys
import uuid
import warnings
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from parlour._native import Game, Opponent, State, View, label_views
from parlour._scorer import Scorer

__all__ = ["Labels", "Sample", "Scorer", "label", "load"]

# Positions are dealt to shards, and saved, in chunks of this many. Saved folders depend on it.
CHUNK = 256
# Progress is reported after this many positions for each thread.
_STRIDE = 16
_MOST_POSITIONS = 10**9


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with a row for each position, all from the side of the seat that acts."""

    indices: NDArray[np.int64]
    """Its place among the positions that were given."""
    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    values: NDArray[np.float32]
    """NaN where the budget did not reach a value."""
    best: NDArray[np.int64]
    """The number of an action that achieves the value; -1 where the budget did not reach one."""

    def __len__(self) -> int:
        return len(self.indices)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes one `.npz` file, which `load` and `numpy.load` read."""
        _write(Path(file), self)


class Sample(Sequence[View]):
    """`count` views of the seat that acts, each from a game of its own, at a point drawn at random.

    The `player` level plays the games, except for a share `noise` of random actions. A position depends only
    on the seed and its index, and is made when it is asked for, so a shard never plays another shard's games.
    """

    def __init__(self, game: Game, count: int, seed: int, player: str = "easy", noise: float = 0.1) -> None:
        if not 0 <= noise <= 1:
            raise ValueError(f"noise must be from 0 to 1, not {noise}")
        if not 0 <= count <= _MOST_POSITIONS:
            raise ValueError(f"count must be from 0 to {_MOST_POSITIONS}, not {count}")
        self._game, self._indices, self._seed = game, range(count), seed
        self._player, self._noise = player, noise

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> View: ...
    @overload
    def __getitem__(self, index: slice) -> list[View]: ...
    def __getitem__(self, index: int | slice) -> View | list[View]:
        if isinstance(index, slice):
            return [self[each] for each in self._indices[index]]
        # Of Python's generator, only `random` is promised to stay the same in every version.
        fraction = random.Random(f"{self._seed} {self._indices[index]}").random
        chance_seed, player = int(fraction() * 2**53), Opponent(self._player, int(fraction() * 2**53))
        state, decisions = self._game.start(), []
        state.settle(chance_seed)
        while state.to_move is not None:
            view = state.view(state.to_move)
            decisions.append(view)
            is_noise = fraction() < self._noise
            state.play(view.legal[int(fraction() * len(view.legal))] if is_noise else player.choose(view))
            state.settle(chance_seed)
        return decisions[int(fraction() * len(decisions))]


def label(
    positions: Sequence[View | State],
    nodes: int,
    *,
    out: str | os.PathLike[str] | None = None,
    shard: tuple[int, int] = (0, 1),
    seed: int = 0,
    threads: int = 1,
    progress: bool | Callable[[int, int], object] = True,
) -> Labels:
    """Searches about `nodes` nodes from each position, using only what the seat that acts may know.

    A label depends only on its position, `nodes` and `seed`. `shard=(2, 8)` does the third of eight parts.
    Each chunk of 256 is saved in the folder `out`, and the same call resumes from there. `progress` prints to
    standard error, or is called with how many positions are done, and of how many.
    """
    part, parts = shard
    if not 0 <= part < parts:
        raise ValueError(f"a shard is (part, parts), with a part from 0 to below parts, not {shard}")
    if not len(positions):
        raise ValueError("there are no positions to label")
    if len(positions) > _MOST_POSITIONS:
        raise ValueError(f"there may be {_MOST_POSITIONS} positions, not {len(positions)}")
    everything = range(len(positions))
    chunks = [everything[start : start + CHUNK] for start in everything[part * CHUNK :: parts * CHUNK]]
    game, counter = _view_at(positions, 0).game, _Counter(progress, sum(map(len, chunks)))
    results = [_unlabelled(game, range(0))]
    for indices in chunks:
        views = [_view_at(positions, index, game) for index in indices]
        question = _fingerprint(views, nodes, seed)
        file = None if out is None else Path(out, f"chunk-{indices.start // CHUNK:08}.npz")
        if file and file.exists():
            results.append(_read(file, question))
            counter.add(len(views))
            continue
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
        results.append(_label_chunk(views, indices, nodes, seed, threads, counter))
        if file:
            _write(file, results[-1], question=question)
    labels = _joined(results)
    if len(labels) and np.isnan(labels.values).all():
        warnings.warn(
            "no position got a value: raise nodes, or see if `solve` takes this board", stacklevel=2
        )
    return labels


def load(path: str | os.PathLike[str]) -> Labels:
    """Reads a file from `Labels.save`, or all the chunks that are so far in a folder from `label`."""
    if not Path(path).is_dir():
        return _read(Path(path))
    files = sorted(Path(path).glob("chunk-*.npz"))
    if not files:
        raise ValueError(f"{path} holds no labels")
    return _joined([_read(file) for file in files])


class _Counter:
    def __init__(self, progress: bool | Callable[[int, int], object], total: int) -> None:
        self._progress, self._done, self._total = progress, 0, total

    def add(self, count: int) -> None:
        self._done += count
        if callable(self._progress):
            self._progress(self._done, self._total)
        elif self._progress:
            end = "\n" if self._done == self._total else ""
            print(f"\rLabelled {self._done:,} of {self._total:,}", end=end, file=sys.stderr, flush=True)


def _view_at(positions: Sequence[View | State], index: int, game: Game | None = None) -> View:
    position = positions[index]
    if not isinstance(position, (View, State)):
        raise TypeError(f"position {index} must be a View or a State, not {type(position).__name__}")
    if not isinstance(position.to_move, int):
        raise ValueError(f"no seat is to move in position {index}")
    view = position.view(position.to_move) if isinstance(position, State) else position
    if view.seat != view.to_move:
        raise ValueError(f"position {index} is not the view of the seat that acts")
    if game and view.game != game:
        raise ValueError(f"position {index} is of {view.game!r}, and the first of {game!r}")
    return view


def _fingerprint(views: list[View], nodes: int, seed: int) -> str:
    question = [repr(views[0].game), int(nodes), int(seed), [view.history for view in views]]
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()


def _unlabelled(game: Game, indices: range) -> Labels:
    return Labels(
        indices=np.array(indices, np.int64),
        observations=np.zeros((len(indices), *game.observation_shape), np.uint8),
        masks=np.zeros((len(indices), game.action_count), np.bool_),
        values=np.full(len(indices), np.nan, np.float32),
        best=np.full(len(indices), -1, np.int64),
    )


def _label_chunk(
    views: list[View], indices: range, nodes: int, seed: int, threads: int, counter: _Counter
) -> Labels:
    labels, stride = _unlabelled(views[0].game, indices), _STRIDE * max(threads, 1)
    for start in range(0, len(views), stride):
        found = label_views(views[start : start + stride], nodes, seed, threads)
        for row, (value, best) in enumerate(found, start):
            labels.observations[row], labels.masks[row] = views[row].observation(), views[row].mask()
            labels.values[row] = np.nan if value is None else value
            labels.best[row] = -1 if best is None else best
        counter.add(len(found))
    return labels


def _joined(parts: list[Labels]) -> Labels:
    return Labels(
        *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Labels))
    )


def _write(file: Path, labels: Labels, **notes: str) -> None:
    """A file is there whole or not at all, whenever the run is killed."""
    draft = file.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as stream:
            arrays: dict[str, Any] = {**vars(labels), **notes}
            np.savez_compressed(stream, **arrays)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _read(file: Path, question: str | None = None) -> Labels:
    try:
        with file.open("rb") as stream, np.lib.npyio.NpzFile(stream) as arrays:
            labels = Labels(*(arrays[field.name] for field in fields(Labels)))
            answered = str(arrays.get("question"))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
        raise ValueError(f"{file} is not a whole file of labels: {error}") from error
    if question not in (None, answered):
        raise ValueError(
            f"{file} is of other positions, nodes or seed, or of other options than these (0.1.0 played "
            "Qwirkle with jam='ends' by default); use another folder, or delete that file"
        )
    return labels
