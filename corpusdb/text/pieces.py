"""The distinct pieces of a long text, found without making a Python object of every piece."""

import numpy as np
from numpy.typing import NDArray

from corpusdb.integers import spread

_SPACE = ord(" ")
# Pieces are compared as this many numbers of eight bytes. Longer ones all count as distinct.
_LANES = 3
_MASKS = np.array([2 ** (8 * size) - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def distinct_pieces(text: bytes) -> tuple[list[str], NDArray[np.int64]]:
    """The pieces between spaces in order of first use, and each use's place in that list.

    Unequal pieces never share a place. Equal ones nearly always do.
    """
    padded = b" %b%b" % (text, b" " * 8 * _LANES)
    letters = np.frombuffer(padded, np.uint8)
    is_space = letters == _SPACE
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, sizes = edges[::2], edges[1::2] - edges[::2]

    eights = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    digests, lanes = sizes.astype(np.uint64), [sizes]
    for skipped in range(0, 8 * _LANES, 8):
        lanes.append(eights[starts + skipped] & _MASKS.take(sizes - skipped, mode="clip"))
        digests = (digests ^ (digests >> 32) ^ lanes[-1]) * _MIXER

    # With each use's number in the low bits, one plain sort brings equal pieces together, in order.
    bits = len(starts).bit_length()
    order = np.sort(digests >> bits << bits | np.arange(len(starts), dtype=np.uint64))
    order = (order & (2**bits - 1)).view(np.int64)
    is_new = sizes[order] > 8 * _LANES
    is_new[:1] = True
    for lane in lanes:
        ordered = lane[order]
        is_new[1:] |= ordered[1:] != ordered[:-1]

    is_first = np.zeros(len(starts), np.bool_)
    is_first[order[is_new]] = True
    places = np.empty(len(starts), np.int64)
    places[order] = (np.cumsum(is_first) - 1)[order[is_new]][np.cumsum(is_new) - 1]
    listed = letters[spread(starts[is_first], sizes[is_first] + 1)]
    return listed.tobytes().decode().split(" ")[:-1], places
