"""Holds what explain predicts for tests/scripts/algorithms.txt against the measured figures.

algorithms.py write FILE          writes each script, and NAME.stated.dml with its facts
algorithms.py score FILE SUMMARY  prints the scores of `summary --json`, and fails below the floors
"""

import json
import re
import sys
from pathlib import Path

# Of the scripts with their facts stated.
PEAKS_WITHIN_A_TENTH, PEAKS_WITHIN_A_FIFTH, WORK_WITHIN_TENFOLD = 30, 31, 18
# The workers of a parfor meet by chance, so a measured peak varies.
SLACK = 0.15


def scripts_in(path):
    parts = re.split(r"(?m)^## (\w+)\n", Path(path).read_text())
    for name, text in zip(parts[1::2], parts[2::2]):
        facts = re.compile(r"(?m)^# (peak|seconds|data|stated): (.*)\n")
        yield name, dict(facts.findall(text)), facts.sub("", text)


def write(path):
    for name, facts, text in scripts_in(path):
        if "peak" in facts:
            Path(f"{name}.dml").write_text(text)
        if "stated" in facts:
            Path(f"{name}.stated.dml").write_text(f"{text}# explain: {facts['stated']}\n")


def faults_of(plan, measured):
    peak = plan["peak"]
    if peak["low_bytes"] > measured * (1 + SLACK):
        yield "the measured peak is below the range"
    if (peak["high_bytes"] or measured) < measured * (1 - SLACK):
        yield "the measured peak is above the range"
    if plan["expected_on_spark"]:
        yield "it is expected on Spark, where nothing ran"


def score(path, summary):
    files = json.loads(Path(summary).read_text())["files"]
    plans = {Path(file["name"]).stem: file["sections"][0] for file in files}
    errors, works, faults = [], [], []
    for name, facts, _ in scripts_in(path):
        if "peak" not in facts:
            continue
        measured = int(facts["peak"])
        for variant in (name, f"{name}.stated")[: 1 + ("stated" in facts)]:
            plan = plans[variant]
            faults += [f"{variant}: {fault}" for fault in faults_of(plan, measured)]
        ratio = plan["peak"]["bytes"] / measured
        print(f"{name}: peak x {ratio:.2f}")
        errors.append(abs(ratio - 1))
        if "seconds" in facts:
            works.append(plan["work"]["core_seconds"] / float(facts["seconds"]))
    scores = (
        ("peaks within 10%", [error <= 0.1 for error in errors], PEAKS_WITHIN_A_TENTH),
        ("peaks within 20%", [error <= 0.2 for error in errors], PEAKS_WITHIN_A_FIFTH),
        ("work within tenfold", [0.1 <= work <= 10 for work in works], WORK_WITHIN_TENFOLD),
    )
    for what, hits, floor in scores:
        print(f"{what}: {sum(hits)} of {len(hits)}")
        if sum(hits) < floor:
            faults.append(f"{what}: fewer than {floor}")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    {"write": write, "score": score}[sys.argv[1]](*sys.argv[2:])
