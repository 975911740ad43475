#!/usr/bin/env python3
"""Usage: .ci/third_party.py TARGET PACKAGE...

Prints the licence files of the crates that are built into these packages, with each text once.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


target, *packages = sys.argv[1:]
chosen = ["--all-features", *(f"--package={package}" for package in packages)]
tree = cargo(
    "tree",
    f"--target={target}",
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    *chosen,
)
used = {tuple(line.split()[:2]) for line in tree.splitlines()}

users: dict[str, list[str]] = defaultdict(list)
for crate in json.loads(
    cargo(
        "metadata",
        "--format-version=1",
        "--all-features",
        f"--filter-platform={target}",
    )
)["packages"]:
    if crate["source"] and (crate["name"], "v" + crate["version"]) in used:
        paths = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
        files = [
            path
            for path in paths
            if path.is_file()
            and path.name.upper().startswith(("LICEN", "COPY", "NOTICE"))
        ]
        texts = {file.read_text("utf-8", "replace").strip() for file in files}
        for text in sorted(texts) or [
            f"{crate['license']}, by {', '.join(crate['authors'])}"
        ]:
            users[text].append(f"{crate['name']} {crate['version']}")

for text, crates in users.items():
    sys.stdout.buffer.write(f"======== {', '.join(crates)}\n\n{text}\n\n".encode())
