"""A program that reads datasets of format version 1 reads later ones too. Never write dataset-v1/ again."""

import json

import pyarrow.parquet as pq

import kortspill
from tests.support.tools import V1


def test_a_new_dataset_has_all_the_columns_and_the_metadata_of_version_1(tmp_path):
    settings = {"decisions": 60, "players": 2, "rules": {"max_turns": 20}, "seed": 3, "views": True, "events": True}
    file = kortspill.dataset("uno", "expert-v1", tmp_path / "rows.parquet", **settings).file
    old, new = pq.read_table(V1.with_name("dataset-v1") / "rows.parquet"), pq.read_table(file)
    narrow = ["game", "seat", "move", "payoff", "events"]
    assert new.select(narrow).equals(old.select(narrow))
    assert new["view"].type == old["view"].type
    assert all(new[name].type.value_type == old[name].type.value_type for name in ("observation", "mask"))
    before, now = (json.loads(rows.schema.metadata[b"kortspill"]) for rows in (old, new))
    assert before.keys() <= now.keys()
