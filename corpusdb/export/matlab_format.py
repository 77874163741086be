"""The codes and the header that the MAT-file format defines."""

import struct
from enum import IntEnum
from typing import Literal, NamedTuple


class DataType(IntEnum):
    """How an element's bytes are stored: miINT8 and so on."""

    INT8 = 1
    UINT8 = 2
    INT16 = 3
    UINT16 = 4
    INT32 = 5
    UINT32 = 6
    SINGLE = 7
    DOUBLE = 9
    INT64 = 12
    UINT64 = 13
    MATRIX = 14
    COMPRESSED = 15
    UTF16 = 17
    UTF32 = 18


class ArrayClass(IntEnum):
    """What a variable is once loaded: mxCELL_CLASS and so on."""

    CELL = 1
    CHAR = 4
    SPARSE = 5
    DOUBLE = 6
    SINGLE = 7
    INT8 = 8
    UINT8 = 9
    INT16 = 10
    UINT16 = 11
    INT32 = 12
    UINT32 = 13
    INT64 = 14
    UINT64 = 15


class NumberType(NamedTuple):
    data_type: DataType
    array_class: ArrayClass


NUMBER_TYPES = {
    "float64": NumberType(DataType.DOUBLE, ArrayClass.DOUBLE),
    "float32": NumberType(DataType.SINGLE, ArrayClass.SINGLE),
    **{
        kind.name.lower(): NumberType(DataType[kind.name], kind)
        for kind in ArrayClass
        if "INT" in kind.name
    },
}
"""By the name of the NumPy type."""


def file_header(version: Literal["5.0", "7.3"]) -> bytes:
    """The first 128 bytes. They hold no date, so that equal data gives equal files."""
    text = f"MATLAB {version} MAT-file, written by corpusdb"
    if version == "7.3":
        text += " HDF5 schema 1.00 ."
    code = 0x0100 if version == "5.0" else 0x0200
    return struct.pack("<116s8xH2s", text.ljust(116).encode(), code, b"IM")
