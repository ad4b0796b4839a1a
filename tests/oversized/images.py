"""Pictures, and files of arrays."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from .making import MILLION, case, folder, hdf5, write, zipped

case("50,001 pictures", "50,000 images")(
    lambda: ["faces", folder("photos", 50_001, b"P5 2 2 255\n1234", ".pgm")]
)
case("A picture of 10,000 × 10,000", "80,000,000 pixels")(
    lambda: ["faces", folder("photos", 2, "P5 10000 10000 255\n", ".pgm")]
)


@case(".npz of 900 million values", "250,000,000 values")
def npz():
    about = {"descr": "|u1", "fortran_order": False, "shape": (900, 1000, 1000)}
    np.lib.format.write_array_header_1_0(header := BytesIO(), about)
    return ["faces", zipped("a.npz", {"a.npy": [header.getvalue(), *[bytes(MILLION)] * 900]})]


def mat_array(kind, shape, length):
    """The start of an array without a name, which `length` more bytes follow."""
    return struct.pack("<12I", 14, 40 + length, 6, 8, kind, 0, 5, 8, *shape, 1, 0)


def mat(start, megabytes):
    packer = zlib.compressobj(1)
    packed = b"".join(
        [*map(packer.compress, [start, *[bytes(MILLION)] * megabytes]), packer.flush()]
    )
    header = b"MATLAB 5.0".ljust(124) + b"\0\1IM"
    return ["faces", write("a.mat", header, struct.pack("<II", 15, len(packed)), packed)]


def nested_mat(kind, fields, size=304 * MILLION):
    inner = mat_array(6, (size // 1000, 1000), 8 + size) + struct.pack("<II", 2, size)
    outer = mat_array(kind, (1, 1), len(fields) + len(inner) + size)
    return mat(outer + fields + inner, size // MILLION)


ONE_FIELD = struct.pack("<HHIII8s", 5, 4, 8, 1, 8, b"faces")
case(".mat with 304 million values in a struct", "250,000,000 values")(
    lambda: nested_mat(2, ONE_FIELD)
)
case(".mat with 304 million values in a cell", "250,000,000 values")(lambda: nested_mat(1, b""))
case(".mat with 10 million cells", "1,000,000 arrays")(
    lambda: mat(mat_array(1, (10_000, 1000), 80 * MILLION), 80)
)


@case(".mat v7.3 with 900 million values in a struct", "250,000,000 values")
def mat_73():
    pytest.importorskip("pymatreader")
    with Path(hdf5("a.mat", {"s/faces": (900, 1000, 1000)}, userblock_size=512)).open(
        "r+b"
    ) as file:
        file.write(b"MATLAB 7.3".ljust(124) + b"\0\2IM")
    return ["faces", "a.mat"]
