"""A surface in three dimensions, seen by a fixed camera and drawn on plain axes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from scenes.colours import GREY, GRID, PURPLE, Colour
from scenes.language.words import Words
from scenes.panels.axes import fading, short
from scenes.panels.contours import Heights, grid, shade
from scenes.run import Limits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MESH, _BANDS = 27, 12
_TILT, _TALL = 0.42, 0.55  # how far up the picture a unit of depth goes, and the full height


class Surface:
    """Heights from `heights[0]` to `heights[1]` over a floor. `turn` is the floor's angle, from 0° to 90°."""

    def __init__(
        self,
        ax: Axes,
        limits: Limits,
        heights: tuple[float, float],
        colour: Colour = PURPLE,
        *,
        turn: float = 40,
        dark_low: bool = False,
    ) -> None:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        self.ax, self.limits, self._heights = ax, limits, heights
        self._cos, self._sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        ax.set_axis_off()
        ax.set(xlim=(-0.86, 0.86), ylim=(-0.52, 0.8))
        floor = self._view(np.array([-0.5, 0.5, 0.5, -0.5]), np.array([-0.5, -0.5, 0.5, 0.5]), 0)
        ax.fill(*floor, facecolor=GREY.tint, edgecolor=GRID, zorder=0)
        frame = self._view(np.array([-0.5, -0.5, 0.5, 0.5]), np.array([-0.5, -0.5, -0.5, 0.5]), np.array([1, 0, 0, 0]))
        ax.plot(*frame, color=GREY.mark, linewidth=1.5, zorder=0.5)
        # Seen from above, the higher of two points on a line of sight is the nearer: so paint from the bottom up.
        self._bands = [
            PathPatch(Path(np.empty((0, 2))), fc=shade(colour, strength), ec=shade(colour, strength + 0.25), lw=0.8)
            for strength in (np.linspace(0.5, 0.06, _BANDS) if dark_low else np.linspace(0.06, 0.7, _BANDS))
        ]
        for band in self._bands:
            ax.add_artist(band)
        fading(*self._bands)

    def _view(self, u: ArrayLike, v: ArrayLike, w: ArrayLike) -> np.ndarray:
        u, v, w = np.broadcast_arrays(u, v, w)
        return np.array([u * self._cos + v * self._sin, (v * self._cos - u * self._sin) * _TILT + w * _TALL])

    def project(self, points: np.ndarray, z: ArrayLike) -> np.ndarray:
        """The x and y in the picture of points at the heights `z`. Those off the floor are not drawn."""
        u, v = np.moveaxis((points - np.mean(self.limits, axis=1)) / np.ptp(self.limits, axis=1), -1, 0)
        w = (np.asarray(z) - self._heights[0]) / (np.ptp(self._heights) or 1)
        return np.where(np.maximum(np.abs(u), np.abs(v)) < 0.501, self._view(u, v, w), np.nan)

    def show(self, heights: Heights | None) -> None:
        from matplotlib.path import Path

        points = grid(self.limits, _MESH)
        z = heights(points) if heights else np.zeros((_MESH, _MESH))
        tiles = _corners(np.moveaxis(self.project(points, z), 0, -1))
        first, second = tiles[:, 2] - tiles[:, 0], tiles[:, 3] - tiles[:, 1]
        backwards = first[:, 0] * second[:, 1] < first[:, 1] * second[:, 0]
        tiles[backwards] = tiles[backwards, ::-1]  # opposite windings would cancel where they overlap
        level = (_corners(z).mean(axis=1) - self._heights[0]) / (np.ptp(self._heights) or 1)
        bands = np.minimum(np.sqrt(level.clip(0)) * _BANDS, _BANDS - 1).astype(int)
        for at, band in enumerate(self._bands):
            band.set_path(Path.make_compound_path_from_polys(tiles[(bands == at) & bool(heights)]))
            band.stale = True

    def label(self, say: Words, names: Sequence[str]) -> None:
        """The names of the three axes, and a few values along the floor's front edges."""
        from matplotlib.ticker import MaxNLocator

        ax = self.ax
        for axis, (side, align) in enumerate(((-1, "right"), (1, "left"))):
            low, high = self.limits[axis]
            for value in MaxNLocator(3, steps=[1, 2, 5, 10]).tick_values(low, high):
                share = (value - low) / (high - low) - 0.5
                x, y = self._view(*((0.5, share) if axis else (share, -0.5)), 0)
                text = say.tick(0.0 if abs(value) < 1e-9 * (high - low) else value)
                if abs(share) < 0.42 and len(text) <= 7 + 3 * (abs(x) < 0.4):
                    ax.plot([x, x + side * 0.02], [y, y - 0.02], color=GREY.mark, linewidth=1.5)
                    ax.text(x + side * 0.02, y - 0.025, text, ha=align, va="top", color=GREY.ink)
            ax.text(side * 0.72, -0.52, short(names[axis], 17), ha="right" if axis else "left", va="bottom")
        x, y = self._view(-0.5, -0.5, 1)
        ax.text(x - 0.12, y + 0.03, names[2], va="bottom", zorder=9)


def _corners(mesh: np.ndarray) -> np.ndarray:
    """A row for each tile of a mesh, with its four corners in order."""
    corners = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
    return corners.reshape(-1, 4, *mesh.shape[2:])
