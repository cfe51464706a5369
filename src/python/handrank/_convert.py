"""Card numbers of other evaluators."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._rows import name_row

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# Each list gives the other library's number for our cards 0 to 51, whose suits run c, d, h, s.
_TREYS = [
    1 << (16 + face) | suit_bit << 12 | face << 8 | _PRIMES[face]
    for face in range(13)
    for suit_bit in (8, 4, 2, 1)
]
_OMPEVAL = [4 * face + suit for face in range(13) for suit in (2, 3, 1, 0)]


def _convert(cards: ArrayLike, theirs: list[int], library: str) -> NDArray[np.uint8]:
    given: NDArray[Any] = np.asarray(cards)
    if given.dtype.kind not in "iu" and given.size > 0:
        raise TypeError(f"{library} cards are integers of up to 64 bits, not {given.dtype}")
    ours = np.argsort(theirs).astype(np.uint8)
    known = np.sort(theirs)
    places = np.minimum(np.searchsorted(known, given), len(known) - 1)
    unknown = known[places] != given
    if unknown.any():
        first = int(np.argmax(unknown))
        row = name_row(first // given.shape[-1], given.shape[:-1]) if given.ndim > 1 else ""
        raise ValueError(f"{row}{given.flat[first]} is not a card number of {library}")
    return np.asarray(ours[places])


def from_treys(cards: ArrayLike) -> NDArray[np.uint8]:
    """Convert the 32-bit cards of treys, deuces and Cactus Kev, keeping their shape."""
    return _convert(cards, _TREYS, "treys")


def from_ompeval(cards: ArrayLike) -> NDArray[np.uint8]:
    """Convert OMPEval's cards, whose suits run s, h, c, d, keeping their shape."""
    return _convert(cards, _OMPEVAL, "OMPEval")
