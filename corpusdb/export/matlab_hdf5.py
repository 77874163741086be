"""MAT files of version 7.3: HDF5 behind a MAT header, with every array transposed."""

from pathlib import Path

import h5py
import numpy as np
from scipy.sparse import csc_array

from corpusdb.export.matlab_format import NUMBER_TYPES, file_header
from corpusdb.export.values import DEFLATE_LEVEL, Advance, Array, Variables, as_matrix, spans

_HEADER_BLOCK_SIZE = 512
_DECODE_AS_LOGICAL = 1
_DECODE_AS_UTF16 = 2


def write_version_73(path: Path, variables: Variables, compress: bool, advance: Advance) -> None:
    with h5py.File(path, "w", userblock_size=_HEADER_BLOCK_SIZE) as file:
        writer = _Writer(file, compress, advance)
        for name, value in variables.items():
            if isinstance(value, list):
                writer.labels(name, value)
            elif isinstance(value, csc_array):
                writer.sparse(name, value)
            else:
                writer.dense(name, value)
    with path.open("r+b") as raw:
        raw.write(file_header("7.3"))


class _Writer:
    def __init__(self, file: h5py.File, compress: bool, advance: Advance) -> None:
        self._file = file
        self._compression = DEFLATE_LEVEL if compress else None
        self._advance = advance
        self._texts: dict[str, h5py.Reference] = {}

    def sparse(self, name: str, matrix: csc_array) -> None:
        group = self._file.create_group(name)
        _set_class(group, "double")
        group.attrs["MATLAB_sparse"] = np.uint64(matrix.shape[0])
        self._numbers(f"{name}/jc", matrix.indptr, "uint64")
        if matrix.nnz:
            self._numbers(f"{name}/ir", matrix.indices, "uint64")
            self._numbers(f"{name}/data", matrix.data, "float64")

    def dense(self, name: str, array: Array) -> None:
        matrix = as_matrix(array)
        logical = matrix.dtype == bool
        dtype = "uint8" if logical else matrix.dtype.name
        if matrix.size:
            dataset = self._numbers(name, matrix.T, dtype)
        else:
            dataset = self._empty(name, matrix.shape)
        if logical:
            _set_class(dataset, "logical", _DECODE_AS_LOGICAL)
        else:
            _set_class(dataset, NUMBER_TYPES[dtype].array_class.name.lower())

    def labels(self, name: str, labels: list[str]) -> None:
        if labels:
            dataset = self._file.create_dataset(name, (1, len(labels)), h5py.ref_dtype)
            for span in spans(len(labels)):
                dataset[0, span] = np.array(list(map(self._text, labels[span])), h5py.ref_dtype)
        else:
            dataset = self._empty(name, (0, 1))
        _set_class(dataset, "cell")

    def _text(self, label: str) -> h5py.Reference:
        """Each cell points to a dataset of its own, which is slow: equal labels share one."""
        if label not in self._texts:
            name = f"#refs#/{len(self._texts):x}"
            units = np.frombuffer(label.encode("utf-16-le"), "<u2")[:, np.newaxis]
            dataset = self._file.create_dataset(name, data=units) if label else self._empty(name)
            _set_class(dataset, "char", _DECODE_AS_UTF16)
            self._texts[label] = dataset.ref
            self._advance(units.nbytes)
        return self._texts[label]

    def _numbers(self, name: str, array: Array, dtype: str) -> h5py.Dataset:
        dataset = self._file.create_dataset(name, array.shape, dtype, compression=self._compression)
        for span in spans(len(array), array.size // len(array)):
            block = np.ascontiguousarray(array[span], dtype)
            dataset[span] = block
            self._advance(block.nbytes)
        return dataset

    def _empty(self, name: str, shape: tuple[int, ...] = (0, 0)) -> h5py.Dataset:
        """An empty array is stored as its shape."""
        dataset = self._file.create_dataset(name, data=np.array(shape, np.uint64))
        dataset.attrs["MATLAB_empty"] = np.uint8(1)
        return dataset


def _set_class(item: h5py.HLObject, matlab_class: str, decode_as: int | None = None) -> None:
    item.attrs["MATLAB_class"] = np.bytes_(matlab_class)
    if decode_as is not None:
        item.attrs["MATLAB_int_decode"] = np.int32(decode_as)
