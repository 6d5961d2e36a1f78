"""Runs one fuzz target, then reports what it found and which lines it reached. `./dev fuzz` calls this."""

import argparse
import os
import re
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

# A request for more memory than this is a finding, unless the code under test can take a refusal.
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:max_allocation_size_mb=1024"
    ":detect_stack_use_after_return=0:malloc_context_size=0:quarantine_size_mb=32",
    "UBSAN_OPTIONS": "print_stacktrace=1:abort_on_error=1",
}


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def our_lines(library: str, addresses: list[int]) -> set[str]:
    """As engine/FOLDER/FILE:LINE, for the addresses to which calls return."""
    tool = os.environ["ADDR2LINE"]
    places = output_of(tool, "--inlines", "-e", library, given="".join(f"{call - 1:x}\n" for call in addresses))
    return set(re.findall(r"(?:engine|kernels)/\S+\.cpp:[1-9]\d*", places))


def hook_calls(library: str) -> list[int]:
    listing = output_of(os.environ["OBJDUMP"], "--disassemble", "--no-show-raw-insn", library)
    return [int(address, 16) for address in re.findall(r"call.*<__sanitizer_cov_trace_pc\b.*\n *(\w+):", listing)]


def report_coverage(folder: Path) -> None:
    """For each source that was entered, counts the lines that were reached, and lists the others in `missed`."""
    blocks: dict[str, list[int]] = {}
    for line in (folder / "reached").read_text().splitlines():
        address, library = line.split(" ", 1)
        blocks.setdefault(library, []).append(int(address))
    reached = {line for library, addresses in blocks.items() for line in our_lines(library, addresses)}
    lines = {line for library in blocks for line in our_lines(library, hook_calls(library))}
    parts, wholes = (Counter(line.split(":")[0] for line in each) for each in (reached, lines))
    missed = (line for line in lines - reached if line.split(":")[0] in parts)
    (folder / "missed").write_text("".join(f"{line}\n" for line in sorted(missed)))
    for name, count in sorted(parts.items()):
        print(f"{name}: {count} of {wholes[name]} lines ({count / wholes[name]:.0%})")


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz")
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("target", help="one of those in tests/fuzz/README.md")
    parser.add_argument("seconds", nargs="?", default="60", help="or a file, to run that input alone")
    options = parser.parse_args()

    folder = options.build / "fuzzing" / options.target
    for name in ("corpus", "found", "scratch"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    os.environ.update(SANITIZER_OPTIONS)
    fuzzer = [options.build / "bin/fuzzer", f"--target={options.target}", f"--folder={folder}"]
    fuzzer += ["-timeout=30", "-rss_limit_mb=3000", f"-artifact_prefix={folder}/found/"]
    if not options.seconds.isdigit():
        return subprocess.run([*fuzzer, "--show-refusals", options.seconds], check=False).returncode

    fuzzer += [f"-max_total_time={options.seconds}", "-max_len=24000", "-verbosity=0", "-print_final_stats=1"]
    status = subprocess.run([*fuzzer, folder / "corpus"], check=False).returncode
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{usage.ru_utime + usage.ru_stime:.0f} CPU seconds")
    if status == 0:
        report_coverage(folder)
    return status


if __name__ == "__main__":
    sys.exit(main())
