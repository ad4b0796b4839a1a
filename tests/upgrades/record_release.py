"""Add this version's digests to released.toml: `python tests/upgrades/record_release.py`."""

import hashlib

from eigenreport import __version__
from eigenreport.storage.locations import BUNDLED

RECORD = BUNDLED / "templates/upgrades/released.toml"
TEXT = {".md", ".toml", ".html", ".css", ".js"}


def replaceable():
    """The files that a project's own copy can stand in for."""
    templates = [
        path
        for path in sorted(BUNDLED.glob("templates/**/*"))
        if path.suffix in TEXT and not {"upgrades", "starter"} & {*path.relative_to(BUNDLED).parts}
    ]
    return [*templates, *sorted(BUNDLED.glob("analyses/*.py"))]


def main():
    heading = f'\n["{__version__}"]\n'
    earlier = RECORD.read_text("utf-8").partition(heading)[0]
    lines = []
    for path in replaceable():
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        lines.append(f'"{path.relative_to(BUNDLED).as_posix()}" = "{digest}"\n')
    RECORD.write_text(earlier + heading + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
