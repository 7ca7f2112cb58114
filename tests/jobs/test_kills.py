from benchmarks import kills


def test_nothing_confirmed_is_lost_and_nothing_half_written_when_the_process_is_killed(tmp_path):
    results = kills.run(tmp_path, 3, ("confirming", "delivering", "importing"))
    assert [lost for _, _, lost in results.values()] == [0, 0, 0]
    assert sum(edits for _, edits, _ in results.values())
