"""Usage: agree.py EXPLAIN FILE... Compares what text, JSON and the page say of each first plan."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


def explain(*arguments):
    return subprocess.run(
        [sys.argv[1], *arguments], capture_output=True, check=True, encoding="utf-8"
    ).stdout


def number(text):
    return int(text.replace(",", "")) if text not in ("none", None) else 0


def in_units(size):
    unit = 0
    while size >= 999.5 and unit < 6:
        size, unit = size / 1024, unit + 1
    places = 1 if unit and size < 9.95 else 0
    return f"{size:.{places}f} {['B', 'KB', 'MB', 'GB', 'TB', 'PB', 'EB'][unit]}"


def counts(text, section, page, memory):
    headline = re.search(r"([\d,]+) local.* and ([\d,]+) distributed", text)
    yield "local", number(headline[1]), section["counts"]["cp"]
    yield "distributed", number(headline[2]), section["counts"]["distributed"]
    yield "work on the page", page.get("distributed", 0), section["distributed_work"]
    reasons = re.search(r"^Distributed: (.*)", memory, re.M)
    told = [number(count) for count in re.findall(r"\d[\d,]*", reasons[1] if reasons else "")]
    if reasons:
        yield "reasons", sorted(told), sorted(section["reasons"].values())
    if section["budget_mb"]["local"] is not None:
        yield "budget", page["budget"], section["budget_mb"]["local"] << 20
    if page["peak"]:
        yield "peak on the page", page["peak"], section["peak"]["bytes"]
        for name, output in (("summary", text), ("memory", memory)):
            line = re.search(r"Peak on the driver.*", output)[0]
            yield f"peak in {name}: {line}", in_units(page["peak"]) in line, True


def sizes(path, page, chosen):
    listing = re.sub(" +", " ", explain("show", path, *chosen))
    operations = json.loads(explain("show", path, "--json", *chosen))["sections"][0]["operations"]
    shapes = {op["line"]: op["shape"] for op in operations}
    for item in page["items"]:
        if item["kind"] != "op" or "size" not in item:
            continue
        shape = shapes[item["line"]]
        size = shape.get("at_most_bytes", shape["bytes"])
        yield f"bytes @{item['line']}", item["bytes"], size and round(size)
        yield f"size @{item['line']}", in_units(size) in item["size"], True
        if len(item["text"]) < 100 and "callee" not in item:
            row = re.sub(" +", " ", f"{item['text']} {item['shape']} {item['size']}")
            yield f"row {row}", row in listing, True


def findings(text, listed, page):
    latent = sum(finding.get("latent", False) for finding in page["findings"])
    yield "findings on the page", page["findingCount"] - latent, len(listed)
    for finding, shown in zip(listed, page["findings"], strict=False):
        yield "finding", (shown["id"], shown["line"]), (finding["id"], finding["line"])
    told = re.findall(r"^  @(\d+) ", text.partition("\nFindings\n")[2], re.M)
    yield "findings in text", [int(line) for line in told], [each["line"] for each in listed]


def what_if(path, page, chosen):
    for heap, distributed, moved in page.get("steps", [])[1:][-2:]:
        told = explain("memory", path, "--heap", f"{heap}m", *chosen)
        moves = re.search(r"([\d,]+) operations? become", told)
        left = re.search(r"Distributed operations(?: then)?: ([\d,]+|none)", told)
        yield f"moves at {heap}", number(moves and moves[1]), moved
        yield f"distributed at {heap}", number(left[1]), distributed


def compare(path):
    summary = json.loads(explain("summary", path, "--json"))["files"][0]
    kinds = [section["kind"] in ("runtime", "hops") for section in summary["sections"]]
    if True not in kinds:
        return []
    section = summary["sections"][kinds.index(True)]
    chosen = ["--section", str(kinds.index(True) + 1)]
    text = explain("summary", path, "--all")
    page = json.loads(re.search(r'id="plan-data">(.*?)</script>', explain(path, "--html"), re.S)[1])
    pairs = [
        *counts(text, section, page, explain("memory", path, *chosen)),
        *sizes(path, page, chosen),
        *findings(text, summary["findings"], page),
        *what_if(path, page, chosen),
    ]
    return [(f"{path}: {name}", one, other) for name, one, other in pairs]


def main():
    with ThreadPoolExecutor(2) as pool:
        pairs = [pair for found in pool.map(compare, sys.argv[2:]) for pair in found]
    faults = [f"{name}: {one} against {other}" for name, one, other in pairs if one != other]
    print(*faults[:30], f"{len(faults)} of {len(pairs)} comparisons differ", sep="\n")
    return bool(faults) or len(pairs) < 1000


sys.exit(main())
