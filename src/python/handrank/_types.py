"""Names for the types of arguments."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray


class ArrayOrColumn(Protocol):
    """A NumPy array, or what converts to one, as pandas objects do."""

    def __array__(self) -> NDArray[Any]: ...


OneHand: TypeAlias = str | bytes | Sequence[int] | Sequence[np.integer[Any]]
Cards: TypeAlias = str | bytes | Sequence[SupportsIndex | str] | ArrayOrColumn
Hands: TypeAlias = Cards | Iterable[Cards | None]
OnError: TypeAlias = Literal["stop", "mark"]
