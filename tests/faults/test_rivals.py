"""Several processes at one mind at once."""

import shutil
import signal
from contextlib import ExitStack

import psycopg
import pytest

from mindbase.locks import Lock
from tests.faults.minds import (
    ACT,
    NOTES,
    finish,
    halting,
    has_halted,
    portrait,
    serving,
    waiting_for_locks,
    write_notes,
)
from tests.site.minds import eventually


def test_four_runs_of_infer_give_the_mind_that_one_gives(unread, undisturbed):
    with ExitStack() as stack:
        runs = [stack.enter_context(halting(unread, "infer", within="infer")) for _ in range(4)]
        assert all(map(has_halted, runs))
        for run in runs:
            run.send_signal(signal.SIGCONT)
        assert [finish(run)[0] for run in runs] == [0] * 4
    assert portrait(unread) == undisturbed
    shares = unread.sql("SELECT done FROM cognition_run WHERE kind = 'infer' AND done > 0")
    assert len(shares) > 1
    assert sum(done for (done,) in shares) == len(NOTES)


def test_two_modifications_of_one_rule_give_one_child(read):
    with ExitStack() as stack:
        with psycopg.connect(read.url) as gate:
            gate.execute("SELECT pg_advisory_lock(%s)", [Lock.WRITE.value])
            rivals = [
                stack.enter_context(read.running("feedback", "1", "modify", f"--action={action}"))
                for action in ("I ask for one", "I leave early")
            ]
            eventually(lambda: waiting_for_locks(read) == 2)
        (won, child), (lost, refusal) = sorted(map(finish, rivals))
    [(action,)] = read.sql("SELECT action FROM cognition_heuristic WHERE parent_id = 1")
    assert (won, lost, refusal.count("\n")) == (0, 1, 1)
    assert action in child
    assert portrait(read)


def test_rules_that_the_owner_writes_while_infer_is_judging_are_seen(unread):
    with halting(unread, "infer", within="infer", before=ACT) as infer, serving(unread) as client:
        assert has_halted(infer)
        for action in ("I decline it", "I always accept it"):
            written = {"condition": "a meeting has no agenda", "action": action}
            assert client.post("/heuristics", json=written).status_code == 201
        assert finish(infer)[0] == 0
    seen = portrait(unread)
    assert len([rule for rule in seen["rules"] if "agenda" in rule[0]]) == 2
    assert len([quote for _, quote in seen["quotes"] if "agenda" in quote]) == 3
    assert seen["contradictions"].count(("I always accept it", "I decline it", "conflict")) == 1


def tables_holding(mind, word):
    tables = mind.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    search = "SELECT 1 FROM {} row WHERE row::text ILIKE %s"
    return [table for (table,) in tables if mind.sql(search.format(table), f"%{word}%")]


@pytest.mark.parametrize(("stage", "before"), [("infer", ACT), ("classify_entities", "")])
def test_what_is_forgotten_during_infer_leaves_no_trace(unread, stage, before):
    assert tables_holding(unread, "Redis")
    with halting(unread, "infer", within=stage, before=before) as infer:
        assert has_halted(infer)
        with unread.running("forget", "--containing=Redis", "--yes") as forget:
            eventually(lambda: forget.poll() is not None or waiting_for_locks(unread))
            assert (finish(infer)[0], finish(forget)[0]) == (0, 0)
    assert tables_holding(unread, "Redis") == []
    assert len(portrait(unread)["thoughts"]) == len(NOTES) - 1


def test_a_note_that_leaves_during_infer_is_read_when_it_returns(empty, undisturbed, tmp_path):
    folder = write_notes(tmp_path / "notes")
    second = folder / "0001.md"
    empty.run("ingest", folder)
    with halting(empty, "infer", within="admit", before=ACT) as infer:
        assert has_halted(infer)
        shutil.move(second, tmp_path)
        empty.run("ingest", folder)
        assert finish(infer)[0] == 0
    assert empty.sql("SELECT 1 FROM cognition_evidence WHERE quote = %s", NOTES[1]) == []
    shutil.move(tmp_path / second.name, folder)
    empty.run("infer")
    assert portrait(empty) == undisturbed
