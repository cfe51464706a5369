"""A real cluster of two worker processes on loopback gives the result of one process."""

import os

import dask
import dask.array as da
import dask.dataframe as dd
import handrank
import handrank.dask
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from helpers import as_lines, not_on_windows, program

pytestmark = not_on_windows("under Wine, a cluster never starts: Dask waits for a coarse clock")

PAIRS = handrank.deal(200_000, seed=8)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    settings = {"temporary-directory": str(tmp_path_factory.mktemp("dask"))}
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        dask.config.set(settings),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            **loopback,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def pairs_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "pairs.txt"
    path.write_bytes(b"A title\n" + program("deal", "--count", len(PAIRS), "--seed=8"))
    return path


def test_arrays_by_block(client):
    blocks = da.from_array(PAIRS.astype(np.int16), chunks=(30_011, 4))
    ranks = handrank.dask.rank(blocks[:, :7], "razz")
    assert (ranks.dtype, ranks.shape) == (np.uint16, (len(PAIRS),))
    assert np.array_equal(ranks.compute(), handrank.rank(PAIRS[:, :7], "razz"))
    assert np.array_equal(handrank.dask.compare(blocks).compute(), handrank.compare(PAIRS))
    lines = da.from_array(np.array(as_lines(PAIRS[:99]), object), chunks=10)
    assert np.array_equal(handrank.dask.compare(lines).compute(), handrank.compare(PAIRS[:99]))


def test_an_error_names_its_row_in_the_whole_array(client):
    hands = PAIRS[:1000, :5].copy()
    hands[777, 0] = 99
    blocks = da.from_array(hands, chunks=(100, 5))
    with pytest.raises(ValueError, match="^row 777: 99 is not a card number"):
        handrank.dask.rank(blocks).compute()
    with pytest.raises(ValueError, match="^row 77 of block 7: 99 is not"):
        handrank.dask.rank(blocks[blocks[:, 1] < 52]).compute()
    marked = handrank.dask.rank(blocks, on_error="mark").compute()
    assert np.array_equal(marked, handrank.rank(hands, on_error="mark"))


def test_files_by_shard(client, pairs_file):
    verdicts = handrank.dask.compare_file(pairs_file, shards=7).compute()
    assert np.array_equal(verdicts, handrank.compare(PAIRS))
    ranks = handrank.dask.rank_file(pairs_file, columns="1-5", game="2-7").compute()
    assert np.array_equal(ranks, handrank.rank(PAIRS[:, :5], "2-7"))


def test_a_changed_file_is_read_again(client, tmp_path):
    path = tmp_path / "hand.txt"
    path.write_text("As Ks Qs Js Ts\n")
    kept = handrank.dask.rank_file(path, shards=3).persist()
    assert kept.compute().tolist() == [1]
    path.write_text("9s Ks Qs Js Ts\n" * 2)
    assert handrank.dask.rank_file(path, shards=3).compute().tolist() == [2, 2]


@pytest.mark.parametrize("by", ["block", "shard"])
def test_a_killed_worker_changes_nothing(client, pairs_file, tmp_path, by):
    class DieOnce(WorkerPlugin):
        """Kills the first worker that has finished two of our tasks, as it starts a third."""

        started = 0

        def transition(self, key, start, finish, **_):
            if finish == "executing" and ("score_block" in str(key) or "compare_file" in str(key)):
                self.started += 1
                if self.started == 3:
                    try:
                        os.mkdir(tmp_path / "died")
                    except FileExistsError:
                        return
                    os._exit(1)

    client.wait_for_workers(2, timeout=60)
    before = set(client.run(os.getpid).values())
    client.register_plugin(DieOnce(), name="die-once")
    if by == "block":
        verdicts = handrank.dask.compare(da.from_array(PAIRS, chunks=(10_000, 10)))
    else:
        verdicts = handrank.dask.compare_file(pairs_file, shards=20)
    assert np.array_equal(verdicts.compute(optimize_graph=False), handrank.compare(PAIRS))
    client.wait_for_workers(2, timeout=60)
    assert len(before - set(client.run(os.getpid).values())) == 1


def test_a_masked_card_is_missing(client):
    cards = np.ma.array(PAIRS[:4, :5], mask=np.eye(4, 5, -3))
    ranks = handrank.dask.rank(da.from_array(cards, chunks=(2, 5)), on_error="mark")
    assert ranks.compute().tolist() == [*handrank.rank(PAIRS[:3, :5]), 0]


@pytest.mark.filterwarnings("ignore:column 'black' holds cards")
def test_frames_by_partition(client):
    table = pd.DataFrame({"white": as_lines(PAIRS[:999, :5]), "black": as_lines(PAIRS[:999, 5:])})
    table.loc[5, "white"], table.loc[600, "black"] = None, "Zz"
    parts = dd.from_pandas(table, chunksize=250)
    for hands in None, {"w": ["white"]}:
        lazy = handrank.dask.annotate(parts, hands, on_error="mark")
        expected = handrank.annotate(parts.compute(), hands, on_error="mark")
        assert lazy.dtypes.equals(expected.dtypes)
        pd.testing.assert_frame_equal(lazy.compute(), expected)
    with pytest.raises(ValueError, match="^row 100 of partition 2: 'Zz' is not a card"):
        handrank.dask.annotate(parts).compute()
