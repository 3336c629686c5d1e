"""Erased text is in no file of the mind's folder."""

import psycopg

SECRETS = ("zoltanqx", "therapyqx")


def files_holding(mind, word):
    files = (file for file in mind.home.rglob("*") if file.is_file())
    return [file.name for file in files if word.encode() in file.read_bytes()]


def test_forgotten_and_private_text_leaves_the_log_and_the_data_files(private, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    for number, word in enumerate(SECRETS):
        (notes / f"{number}.md").write_text(f"# {word}\nNever tell {word}.\n\nOr {word} either.")
    (notes / "2.md").write_text("Take an umbrellaqx.")
    private.run("ingest", notes)
    with psycopg.connect(private.cluster.url, autocommit=True) as database:
        # The text is then in the statistics, and in segments of the log that wait for reuse.
        for statement in ("ANALYZE", "SELECT pg_switch_wal()", "CHECKPOINT"):
            database.execute(statement)
    assert all(files_holding(private, word) for word in SECRETS)

    said = private.run("forget", "--containing", "zoltanqx", "--everywhere", "--yes")
    assert files_holding(private, "zoltanqx") == [] and "database" not in said
    (notes / "1.md").write_text("private: true\n\nNever tell therapyqx.")
    private.run("ingest", notes)
    private.run("stop")

    assert [files_holding(private, word) for word in SECRETS] == [[], []]
    assert files_holding(private, "umbrellaqx")
