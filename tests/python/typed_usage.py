"""Never run: test_package.py has mypy check it against the installed package."""

from typing import assert_type

import handrank
import numpy as np
from numpy.typing import NDArray

cards = handrank.deal(10, hands=1)
assert_type(cards, NDArray[np.uint8])
assert_type(handrank.rank("As Ks Qs Js Ts"), int)
assert_type(handrank.rank([51, 47], board=[43, 39, 35]), int)
ranks: NDArray[np.uint16] = handrank.rank(cards, game="razz")
ranks = handrank.rank(["As Ks Qs Js Ts"])
assert_type(handrank.compare("AsKsQsJsTs", "2c3c4c5c7d"), handrank.Verdict)
assert_type(handrank.describe(1), str)
payout: int | None = handrank.showdown(["AsAh", None], "2c3d4h").players[0].payout
assert_type(handrank.equity(["AA", "KK"]).players[0].equity, float)
assert_type(handrank.rank_file("hands.txt", shard=(1, 2)), NDArray[np.uint16])
assert_type(handrank.winners(cards[:, None]), NDArray[np.uint64])
assert_type(handrank.verify(sum), handrank.Report)
assert_type(handrank.read_history("hands", summary=True), handrank.History)
assert_type(handrank.read_history("hands", audit=True), handrank.Audit)

# Strict mypy reports an ignore that is not needed, so each of these must be an error.
handrank.rank(cards, on_error="skip")  # type: ignore[call-overload]
handrank.rank_file("hands.txt", thread=1)  # type: ignore[call-arg]
