"""Names for the types of arguments."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray


class ArrayOrColumn(Protocol):
    """A NumPy array, or what converts to one, as pandas objects do."""

    def __array__(self) -> NDArray[Any]: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...


OneHand: TypeAlias = str | bytes | Sequence[int] | Sequence[np.integer[Any]]
Cards: TypeAlias = str | bytes | Sequence[SupportsIndex | str] | ArrayOrColumn
Hands: TypeAlias = Cards | Iterable[Cards | None] | ArrowStream | ArrowArray | Mapping[str, Any]
OnError: TypeAlias = Literal["stop", "mark"]
