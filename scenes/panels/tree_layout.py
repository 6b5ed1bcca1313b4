"""Where a tree's nodes go. If they do not all fit, those around the node in focus get the room."""

from collections import deque
from typing import NamedTuple

from algorithms.tree import Node, Path
from scenes.panels.board import HIGH

CARD = 50  # the height of a node with its two lines of text
STRIP = 14  # that of a node with no room for text
_GAP = 26  # between rows of cards, which holds "yes" and "no"
_READABLE, _SLIVER, _VISIBLE = 128, 22, 7  # widths
_MOST_ROWS = 5  # of cards


class Place(NamedTuple):
    path: Path
    node: Node
    x: float
    top: float
    room: float  # the width that it has to itself
    height: float

    @property
    def bottom(self) -> float:
        return self.top - self.height


class Layout:
    """Shares the width out by the leaves of `plan`, and leaves room for at least `depth` levels under the root."""

    def __init__(self, plan: Node, width: float, depth: int = 0) -> None:
        self.width, self.leaves = width, dict[Path, int]()
        self._count(plan, ())
        self.depth = max(min(depth, _MOST_ROWS - 1), *map(len, self.leaves))

    @property
    def roomy(self) -> bool:
        """Whether every node can be read at once."""
        return self.leaves[()] * _READABLE <= self.width and self.depth < _MOST_ROWS

    def _count(self, node: Node, path: Path) -> int:
        below = [self._count(node.child(answer), (*path, answer)) for answer in (True, False) if node.split]
        self.leaves[path] = sum(below) or 1
        return self.leaves[path]

    def places(self, tree: Node, focus: Path) -> list[Place]:
        """Level by level. Branches too narrow to see are left out."""
        rows, found = self._rows(len(focus)), []
        used = min(self.width, _READABLE * max(self.leaves[()], 4))  # a phone shows only the middle
        waiting: deque[tuple[Path, Node, float, float]] = deque([((), tree, (self.width - used) / 2, used)])
        while waiting:
            path, node, left, room = waiting.popleft()
            top, height = rows[len(path)]
            found.append(Place(path, node, left + room / 2, top, room, height))
            yes, no = (*path, True), (*path, False)
            if node.split and yes in self.leaves and room >= 2 * _VISIBLE:
                least = [self._need(child, focus, rows) for child in (yes, no)]
                least = [each * min(1, room / sum(least)) for each in least]
                share = min(max(room * self.leaves[yes] / self.leaves[path], least[0]), room - least[1])
                waiting += [(yes, node.child(True), left, share), (no, node.child(False), left + share, room - share)]
        return found

    def _need(self, path: Path, focus: Path, rows: list[tuple[float, float]]) -> float:
        if focus[: len(path)] == path and (*path, True) in self.leaves:
            return sum(self._need((*path, answer), focus, rows) for answer in (True, False))
        if focus[: len(path) - 1] != path[:-1]:
            return _VISIBLE
        return _READABLE * min(self.leaves[path], 1.5) if rows[len(path)][1] == CARD else _SLIVER

    def _rows(self, focus: int) -> list[tuple[float, float]]:
        """Each level's top and height. In a deep tree only three levels have cards, and the others are strips."""
        count = self.depth + 1
        if count <= _MOST_ROWS:
            pitch = min((HIGH - 4 - CARD) / max(self.depth, 1), 125)
            return [(HIGH - 2 - level * pitch, CARD) for level in range(count)]
        first = min(max(focus - 1, 0), count - 3)
        strip = (HIGH - 4 - 3 * CARD - 2 * _GAP) / (count - 3)
        rows, top = [], HIGH - 2.0
        for level in range(count):
            height = CARD if first <= level < first + 3 else min(strip * 0.5, STRIP)
            rows.append((top, height))
            top -= height + (_GAP if first <= level < first + 2 else strip - min(strip * 0.5, STRIP))
        return rows
