"""Card numbers of other evaluators."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._messages import name_row
from ._options import checked_pad, choice

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# Each list gives the other library's number for our cards 0 to 51, whose suits run c, d, h, s.
_TREYS = [
    1 << (16 + face) | suit_bit << 12 | face << 8 | _PRIMES[face]
    for face in range(13)
    for suit_bit in (8, 4, 2, 1)
]
_OMPEVAL = [4 * face + suit for face in range(13) for suit in (2, 3, 1, 0)]
_RLCARD = [13 * suit + (face + 1) % 13 for face in range(13) for suit in (3, 2, 1, 0)]

_LAYOUTS = {
    "4*face+suit": list(range(52)),
    "13*suit+face": [13 * suit + face for face in range(13) for suit in range(4)],
    "16*suit+face": [16 * suit + face for face in range(13) for suit in range(4)],
    "rlcard": _RLCARD,
}


def _padded(cards: NDArray[Any], is_pad: NDArray[Any], pad: int) -> NDArray[Any]:
    return np.where(is_pad, pad, cards.astype(np.min_scalar_type(pad)))


def _convert(
    cards: ArrayLike, theirs: list[int], library: str, pad: int | None = None
) -> NDArray[Any]:
    given: NDArray[Any] = np.asarray(cards)
    if given.dtype.kind not in "iu" and given.size > 0:
        raise TypeError(f"{library} cards must be integers of up to 64 bits, not {given.dtype}")
    ours = np.argsort(theirs).astype(np.uint8)
    known = np.sort(theirs)
    places = np.minimum(np.searchsorted(known, given), len(known) - 1)
    is_pad = np.zeros((), np.bool_) if pad is None else given == pad
    unknown = (known[places] != given) & ~is_pad
    if unknown.any():
        first = int(np.argmax(unknown))
        row = name_row(first // given.shape[-1], given.shape[:-1]) if given.ndim > 1 else ""
        raise ValueError(f"{row}{given.flat[first]} is not a card number of {library}")
    return np.asarray(ours[places]) if pad is None else _padded(ours[places], is_pad, pad)


def from_treys(cards: ArrayLike) -> NDArray[np.uint8]:
    """Convert the 32-bit cards of treys, deuces and Cactus Kev, keeping their shape."""
    return _convert(cards, _TREYS, "treys")


def from_ompeval(cards: ArrayLike) -> NDArray[np.uint8]:
    """Convert OMPEval's cards, whose suits run s, h, c, d, keeping their shape."""
    return _convert(cards, _OMPEVAL, "OMPEval")


def from_rlcard(cards: ArrayLike, *, pad: int | None = None) -> NDArray[Any]:
    """Convert RLCard's card numbers, keeping their shape. Values equal to `pad` stay as they are.

    RLCard orders the suits s, h, d, c, and each suit from the ace up to the king: 0 is the ace of
    spades, 1 the deuce of spades and 13 the ace of hearts.
    """
    return _convert(cards, _RLCARD, "RLCard", checked_pad(pad))


def _places(layout: str) -> list[int]:
    choice("layout", layout, tuple(_LAYOUTS))
    return _LAYOUTS[layout]


def _cards_of_flags(flags: NDArray[Any], layout: str, pad: int | None) -> NDArray[Any]:
    shape = flags.shape[:-1]
    rows = flags.reshape(math.prod(shape), flags.shape[-1])
    held = rows[:, _places(layout)] == 1
    counts = np.count_nonzero(held, axis=1)
    if (stray := counts != np.count_nonzero(rows, axis=1)).any():
        row = name_row(int(np.argmax(stray)), shape)
        raise ValueError(f"{row}found a bit or value that is not a card in the layout {layout!r}")
    most = int(counts.max(initial=0))
    is_pad = np.arange(most) >= counts[:, None]
    if pad is None and is_pad.any():
        first = int(np.argmax(counts != most))
        raise ValueError(
            f"{name_row(first, shape)}found {counts[first]} cards, but another row has {most}; "
            "if rows may differ, use pad=-1"
        )
    cards = np.zeros(is_pad.shape, np.uint8)
    cards[~is_pad] = np.nonzero(held)[1]
    return (cards if pad is None else _padded(cards, is_pad, pad)).reshape(*shape, most)


def from_masks(masks: ArrayLike, layout: str, *, pad: int | None = None) -> NDArray[Any]:
    """Convert bit masks to card numbers, which are in ascending order along a new last axis.

    `layout` says which bit stands for a card: "4*face+suit", "13*suit+face", "16*suit+face" (as in
    hr_eval_mask) or "rlcard". All masks must have the same number of cards, unless you give a `pad`
    value to fill the shorter rows.

    >>> from_masks([0b11, 1 << 60], "16*suit+face", pad=-1).tolist()
    [[0, 4], [51, -1]]
    """
    given = np.asarray(masks)
    if given.dtype.kind not in "iu" and given.size > 0:
        raise TypeError(f"masks must be integers of up to 64 bits, not {given.dtype}")
    octets = given.astype("<u8", order="C")[..., None].view(np.uint8)
    return _cards_of_flags(np.unpackbits(octets, -1, bitorder="little"), layout, checked_pad(pad))


def from_one_hot(flags: ArrayLike, layout: str, *, pad: int | None = None) -> NDArray[Any]:
    """Convert vectors of zeros and ones to card numbers, as `from_masks` does for bits.

    The last axis has 52 entries, or 64 for the layout "16*suit+face".
    """
    given = np.asarray(flags)
    width = 52 if max(_places(layout)) < 52 else 64
    if given.shape[-1:] != (width,):
        raise ValueError(f"the last axis must have {width} entries; the shape is {given.shape}")
    return _cards_of_flags(given, layout, checked_pad(pad))
