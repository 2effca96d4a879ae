"""Chunks of decisions as one Parquet file."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

import pyarrow as pa
from numpy.typing import NDArray
from pyarrow.parquet import ParquetWriter

from kortspill.eval.dataset.decisions import Chunk

METADATA_KEY = "kortspill"
# A dictionary and statistics for each cell of the two wide columns would halve the speed.
NARROW = ["game", "seat", "move", "payoff"]


def write_parquet(file: BinaryIO, chunks: Iterator[Chunk], metadata: Mapping[str, Any]) -> None:
    """Each chunk becomes a row group."""
    tables = map(_table, chunks)
    first = next(tables)
    schema = first.schema.with_metadata({METADATA_KEY: json.dumps(metadata)})
    with (
        ParquetWriter(file, schema, use_dictionary=NARROW, write_statistics=NARROW) as writer,
        # Encoding takes most of the time, and Arrow does it without Python's lock.
        ThreadPoolExecutor(1) as encoder,
    ):
        writing = encoder.submit(writer.write_table, first)
        for table in tables:
            writing.result()
            writing = encoder.submit(writer.write_table, table)
        writing.result()


def _table(chunk: Chunk) -> Any:
    columns = {name: _column(cells) for name, cells in chunk.items()}
    return pa.table(columns, pa.schema(pa.field(name, one.type, nullable=False) for name, one in columns.items()))


def _column(cells: NDArray[Any]) -> Any:
    values = pa.array(cells.ravel())
    if cells.ndim == 1:
        return values
    kind = pa.list_(pa.field("element", values.type, nullable=False), cells.shape[1])
    return pa.FixedSizeListArray.from_arrays(values, type=kind)
