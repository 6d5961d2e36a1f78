"""Fails if two files define a type of the same name outside an unnamed namespace.

Usage: unique_types.py FILE...

The compiler never sees both, and the loader would give one type's destructor to the other.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

NAMESPACE = re.compile(r"namespace ?([\w:]*) ?\{$")
DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)(?: final)? [:{]")


def types_in(file: Path) -> Iterator[str]:
    namespaces: list[str] = []
    for line in file.read_text().splitlines():
        if opened := NAMESPACE.match(line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (defined := DEFINITION.match(line)) and namespaces and all(namespaces):
            yield "::".join([*namespaces, defined[1]])


def main() -> int:
    places: dict[str, list[str]] = defaultdict(list)
    for file in sys.argv[1:]:
        for name in types_in(Path(file)):
            places[name].append(file)
    clashes = {name: files for name, files in places.items() if len(files) > 1}
    for name, files in clashes.items():
        print(f"{name} is defined in {' and '.join(files)}: rename one.")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
