"""What OpenSpiel is told of a state, as a string and as a tensor: one class for each kind."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Protocol

import numpy as np
from numpy.typing import NDArray

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.dealers import Dealer, Memory
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_int
from cardrites.interop.chance import Node

_LARGEST_TENSOR = 50_000


class _AtNode(Protocol[S, A, V]):
    node: Node[S, A, V]


class Observer(ABC, Generic[S, A, V]):
    """The members that OpenSpiel asks of an observer. Before the deal, all is empty or zero."""

    def __init__(self, shapes: Mapping[str, tuple[int, ...]], why_no_tensor: str | None) -> None:
        self._why_no_tensor = why_no_tensor
        self._parts: dict[str, NDArray[np.float32]] = {}
        self.tensor: NDArray[np.float32] | None = None
        if why_no_tensor is None:
            self.tensor = np.zeros(_size(shapes), np.float32)
            start = 0
            for name, shape in shapes.items():
                end = start + math.prod(shape)
                self._parts[name] = self.tensor[start:end].reshape(shape)
                start = end

    @property
    def dict(self) -> Mapping[str, NDArray[np.float32]]:
        """The tensor's parts. OpenSpiel reads every tensor from here, and takes none for `[]`."""
        if self._why_no_tensor is not None:
            raise InvalidArgument(self._why_no_tensor)
        return self._parts

    def set_from(self, state: _AtNode[S, A, V], player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            if state.node.state is not None:
                self._mark(self.tensor, state.node, player)

    def string_from(self, state: _AtNode[S, A, V], player: int) -> str:
        return "" if state.node.state is None else self._text(state.node, player)

    @abstractmethod
    def _mark(self, zeros: NDArray[np.float32], node: Node[S, A, V], seat: int) -> None: ...

    @abstractmethod
    def _text(self, node: Node[S, A, V], seat: int) -> str: ...


class ViewObserver(Observer[S, A, V]):
    """A seat's view, or its public or its private part. Only the whole view has a tensor."""

    def __init__(self, dealer: Dealer[S, A, V], *, public: bool, private: bool) -> None:
        self._game, self._public, self._private = dealer.game, public, private
        if not (public and private):
            super().__init__({}, "a public or private observation is a string, and has no tensor")
        elif dealer.encoding is None:
            lack = f"{dealer.game.name} has no observation tensor: it has no 'encoding'"
            super().__init__({}, lack)
        else:
            super().__init__({"observation": (dealer.encoding.observation_size,)}, None)
            self._encoding = dealer.encoding

    def _mark(self, zeros: NDArray[np.float32], node: Node[S, A, V], seat: int) -> None:
        zeros[:] = self._encoding.observe(self._game.view(node.table, seat))

    def _text(self, node: Node[S, A, V], seat: int) -> str:
        text = str(self._game.view(node.table, seat if self._private else None))
        if self._public:
            return text
        known_to_all = str(self._game.view(node.table, None)).splitlines()
        return "\n".join(line for line in text.splitlines() if line not in known_to_all)


class MemoryObserver(Observer[S, A, V]):
    """One seat's information state."""

    def __init__(self, dealer: Dealer[S, A, V]) -> None:
        super().__init__(dealer.memory_shapes(), why_no_memory_tensor(dealer))

    def _mark(self, zeros: NDArray[np.float32], node: Node[S, A, V], seat: int) -> None:
        ones = _memory(node, seat).ones
        if ones is None:
            raise InvalidArgument(
                f"seat {seat} has no information state tensor here: "
                "this state was guessed, and has no history"
            )
        zeros[list(ones)] = 1

    def _text(self, node: Node[S, A, V], seat: int) -> str:
        return _memory(node, seat).text


def _memory(node: Node[S, A, V], seat: int) -> Memory[S, A]:
    return node.memory(as_int(seat, "seat", 0, node.dealer.game.players - 1))


def why_no_memory_tensor(dealer: Dealer[S, A, V]) -> str | None:
    """Say why a game has no information state tensor, or return `None` if it has one."""
    size = _size(dealer.memory_shapes())
    if 0 < size <= _LARGEST_TENSOR:
        return None
    lack = f"{dealer.game.name} has no information state tensor"
    if size:
        lack += f" with these rules, as it would need {size:,} numbers, over {_LARGEST_TENSOR:,}"
    return f"{lack}: use information_state_string, or observation_tensor"


def _size(shapes: Mapping[str, tuple[int, ...]]) -> int:
    return sum(math.prod(shape) for shape in shapes.values())
