"""Ways to make a large file in little time and room."""

import gzip
import zipfile
from pathlib import Path

import pytest

MILLION = 1_000_000
TABLE = "id,a,b,c\ns1,1,5,3\ns2,2,4,9\ns3,7,1,1\ns4,3,3,5\n"
CASES = {}  # name: (maker, what the message says)


def case(name, message):
    return lambda maker: CASES.setdefault(name, (maker, message))[0]


def write(name, *parts):
    Path(name).parent.mkdir(exist_ok=True)
    with Path(name).open("wb") as file:
        file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
    return name


def hollow(name, start, size):
    """A file that takes no room on disk."""
    with Path(write(name, start)).open("r+b") as file:
        file.truncate(size)
    return name


def repeated(name, start, block, times, pack=gzip.compress):
    return write(name, pack(start), *[pack(block)] * times)


def zipped(name, members, like=None):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member in set(like.namelist()) - members.keys() if like else ():
            archive.writestr(member, like.read(member))
        for member, parts in members.items():
            with archive.open(member, "w") as file:
                for part in parts:
                    file.write(part)
    return name


def pca(name, *more):
    return ["pca", name, *more]


def hdf5(name, datasets, **how):
    with pytest.importorskip("h5py").File(name, "w", **how) as file:
        for path, shape in datasets.items():
            file.create_dataset(path, shape, "u1", chunks=True)
    return name


def folder(name, count, content, suffix):
    first = write(f"{name}/s0{suffix}", content)
    for number in range(1, count):
        Path(f"{name}/s{number}{suffix}").hardlink_to(first)
    return name
