import shutil
from pathlib import Path

import numpy as np
import pytest

import parlour
from parlour import Game, data

SMALL = Game("four", width=4, height=4)


def label(positions, nodes=100_000, **settings):
    return data.label(positions, nodes, **{"progress": False, **settings})


def assert_same(left, right):
    for name, array in vars(left).items():
        np.testing.assert_array_equal(array, getattr(right, name))


@pytest.fixture(scope="module")
def positions():
    return list(data.Sample(SMALL, 600, seed=1))


def test_labels_of_four_in_a_row_are_the_solvers(positions):
    labels = label(positions[:40])
    for row, view in enumerate(positions[:40]):
        assert labels.values[row] == parlour.solve(view) == parlour.solve_columns(view)[labels.best[row]]
        assert np.array_equal(labels.observations[row], view.observation())
    assert len(set(labels.values)) > 2


@pytest.mark.parametrize("name", ["chickapig", "qwirkle"])
def test_search_values_repeat_on_any_threads(name):
    sample = data.Sample(Game(name, **({"stall": 10} if name == "chickapig" else {})), 3, seed=1)
    labels = label(sample, 2000)
    assert_same(labels, label(sample, 2000, threads=2))
    assert np.isfinite(labels.values).all()
    assert labels.masks[range(3), labels.best].all()


def test_a_position_beyond_the_budget_has_no_value():
    game = Game("four", width=8, height=8)
    labels = label([game.start("4"), game.start("121212")], 1000)
    np.testing.assert_array_equal(labels.values, [np.nan, 29])
    assert labels.best.tolist() == [-1, 0]
    with pytest.warns(UserWarning, match="no position got a value"):
        label([game.start("4")], 1000)


def test_shards_make_up_the_whole(positions, tmp_path):
    sizes = [len(label(positions, out=tmp_path / "out", shard=(part, 4))) for part in [3, 1, 0, 2]]
    assert sizes == [0, 256, 256, 88]
    whole = label(positions)
    assert_same(data.load(tmp_path / "out"), whole)
    whole.save(tmp_path / "all.npz")
    assert_same(data.load(tmp_path / "all.npz"), whole)


def test_a_stopped_run_resumes_and_another_question_is_refused(positions, tmp_path):
    def stop(done, total):
        if done > 300:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        label(positions, out=tmp_path, progress=stop)
    assert len(data.load(tmp_path)) == 256
    reports = []
    resumed = label(positions, out=tmp_path, progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1]) == ((256, 600), (600, 600))
    assert_same(resumed, label(positions))
    for other in [{"positions": positions[1:]}, {"positions": positions, "nodes": 5}]:
        with pytest.raises(ValueError, match="other positions, nodes or seed"):
            label(**other, out=tmp_path)
    file = tmp_path / "chunk-00000001.npz"
    file.write_bytes(file.read_bytes()[:500])
    with pytest.raises(ValueError, match=r"chunk-00000001\.npz is not a whole file"):
        data.load(tmp_path)


def test_folders_of_the_first_release_open_whole_and_resume(tmp_path):
    """That release wrote them, and they are never written again."""
    shutil.copytree(Path(__file__).parent / "fixtures" / "labels-v1", tmp_path, dirs_exist_ok=True)
    four, qwirkle = data.load(tmp_path / "four"), data.load(tmp_path / "qwirkle")
    assert [len(four), four.values.sum(), four.observations.sum(), four.masks.sum()] == [260, 51, 1750, 882]
    assert [qwirkle.best.tolist(), qwirkle.observations.sum()] == [[160, 199, 652, 58], 857]
    assert qwirkle.values[0] == pytest.approx(19.709368)
    assert_same(label(data.Sample(SMALL, 260, seed=1), out=tmp_path / "four"), four)
    # Its Qwirkle left `jam` out, which meant `ends`.
    as_it_was, today = Game("qwirkle", radius=3, jam="ends"), Game("qwirkle", radius=3)
    assert_same(label(data.Sample(as_it_was, 4, seed=1), 2000, out=tmp_path / "qwirkle"), qwirkle)
    with pytest.raises(ValueError, match="jam='ends'"):
        label(data.Sample(today, 4, seed=1), 2000, out=tmp_path / "qwirkle")


def test_progress_is_shown(positions, capsys):
    data.label(positions[:20], 1000)
    assert capsys.readouterr().err == "\rLabelled 16 of 20\rLabelled 20 of 20\n"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: label([]), ValueError, "no positions"),
        (lambda: label(["4453"]), TypeError, "position 0 must be a View or a State"),
        (lambda: label([SMALL.start().view(2)]), ValueError, "not the view of the seat that acts"),
        (lambda: label([SMALL.start("1212121")]), ValueError, "no seat is to move in position 0"),
        (lambda: label([SMALL.start(), Game("four").start()]), ValueError, "position 1 is of Game"),
        (lambda: label([SMALL.start()], shard=(2, 2)), ValueError, "shard"),
        (lambda: label([SMALL.start()], nodes=0), ValueError, "nodes must be from 1"),
        (lambda: label([SMALL.start()], threads=0), ValueError, "threads must be from 1"),
        (lambda: data.Sample(SMALL, 1, seed=1, noise=2), ValueError, "noise"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
