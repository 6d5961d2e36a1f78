"""Holds the sources to the shape that docs/developers/architecture.md describes. Run it from the repository's root."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

LIBRARIES = re.findall(r"add_subdirectory\((\w+)\)", Path("engine/CMakeLists.txt").read_text())
# The kernels need only errors and text.
ORDER = [LIBRARIES[0], "kernels", *LIBRARIES[1:], "ui", "app"]
# Namespaces of subfolders. The compiler shares `network` with the kernels whose plans it makes.
INNER_NAMESPACES = {"models": "network|onnx", "workflow": "query", "cuda": "network"}

# All that the window and the command line may include of engine/jobs.
JOBS_FACE = {
    "example",
    "job",
    "job_details",
    "job_editing",
    "job_option",
    "job_settings",
    "jobs",
    "saved_workflows",
    "shards",
    "staging",
    "substitutes",
    "work_stage",
}

INCLUDE = re.compile(r'^#include "((?:app|engine|kernels|tests|ui)/.+)"', re.MULTILINE)
OPENED_NAMESPACE = re.compile(r"^namespace (framemill.*) \{\n(?!(?:class|struct) \w+;\n)", re.MULTILINE)
COMMENT = re.compile(r"^ *//.*", re.MULTILINE)
QT_HEADER = re.compile(r"#include <Q")
SQL = re.compile(r'"\(?\s*(SELECT |INSERT |UPDATE \w+ SET|DELETE FROM|CREATE (TEMP )?TABLE)')
BLOCK_NAME = re.compile(r'"[^"\n]*\b(roboflow_core/\w|framemill/\w+@v\d)')
BLOCK_TYPE = re.compile(r'= "(?:roboflow_core|framemill)/(\w+)"')
BLOCKS = {name for path in Path("engine/blocks").rglob("*.cpp") for name in BLOCK_TYPE.findall(path.read_text())}
# Rows have keys that are named after these two blocks.
SHORT_NAMES = "|".join(sorted(BLOCKS - {"time_in_zone", "velocity"}))
SHORT_NAME = re.compile(rf'"(framemill)?/?({SHORT_NAMES})(@v\d+)?"|family [!=]= "')


def layer_of(path: Path) -> str:
    return path.parts[1] if path.parts[0] == "engine" else path.parts[0]


def subfolder_of(path: Path) -> Path | None:
    return Path(*path.parts[:3]) if path.parts[0] == "engine" and len(path.parts) > 3 else None


def part_of(path: Path) -> Path | None:
    """What must be in no cycle. In engine/jobs, that is every folder and every file at its top."""
    if layer_of(path) != "jobs":
        return subfolder_of(path)
    if subfolder_of(path):
        return path.parent
    # The options are the description of the settings, and each needs the other.
    return path.with_name("job_settings" if path.stem == "job_option" else path.stem)


def is_private(header: Path) -> bool:
    if layer_of(header) == "jobs":
        return bool(subfolder_of(header)) or header.stem not in JOBS_FACE
    return layer_of(header) == "cuda" and bool(subfolder_of(header))


def includes_of(path: Path) -> list[Path]:
    return [Path(name) for name in INCLUDE.findall(path.read_text())]


def include_faults(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    for header in includes_of(path):
        if layer_of(header) not in ORDER[: ORDER.index(layer) + 1]:
            yield f"includes {header}, which lies above it"
        elif layer in ("ui", "app") and is_private(header):
            yield f"includes {header}, which is private to its library"


def text_faults(path: Path) -> Iterator[str]:
    layer, text = layer_of(path), COMMENT.sub("", path.read_text())
    if layer not in ("ui", "app") and QT_HEADER.search(text):
        yield "uses Qt"
    if not path.is_relative_to("engine/jobs/store") and SQL.search(text):
        yield "holds SQL, which belongs in engine/jobs/store"
    if layer != "blocks" and "migrations" not in path.parts and (BLOCK_NAME.search(text) or SHORT_NAME.search(text)):
        yield "knows a block by name; ask for a trait or a role"
    own = rf"framemill::(inline )?({INNER_NAMESPACES.get(layer, layer)}|{layer})(::\w+)*"
    for name in OPENED_NAMESPACE.findall(text):
        if layer != "kernels" and not re.fullmatch(own, name):
            yield f"opens the namespace {name}, not its library's"


def cycle_faults(sources: list[Path]) -> Iterator[str]:
    uses: dict[Path, set[Path]] = defaultdict(set)
    for path in sources:
        if folder := part_of(path):
            uses[folder] |= {used for used in map(part_of, includes_of(path)) if used and used != folder}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "These folders include one another: " + " <- ".join(map(str, error.args[1]))


def main() -> int:
    found = (path for top in ("kernels", "engine", "ui", "app") for path in Path(top).rglob("*"))
    sources = sorted(path for path in found if path.suffix in (".cpp", ".h", ".cu", ".cuh"))
    faults = [f"{path} {fault}." for path in sources for fault in (*include_faults(path), *text_faults(path))]
    faults += cycle_faults(sources)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
