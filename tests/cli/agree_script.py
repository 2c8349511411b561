"""Usage: agree_script.py EXPLAIN PLAN OTHER HEAP. OTHER is PLAN's script at HEAP megabytes."""

import json
import re
import subprocess
import sys


def explain(*arguments):
    return subprocess.run(
        [sys.argv[1], *arguments], capture_output=True, check=True, encoding="utf-8"
    ).stdout


def page_of(plan):
    return json.loads(re.search(r'id="plan-data">(.*?)</script>', explain(plan, "--html"), re.S)[1])


def picture_of(plan):
    return explain(plan, "--dot", "--all", "--max-nodes", "0")


def page_lines(page):
    return {
        (file["path"], number): line
        for file in page["script"]["files"]
        if not file["builtin"]
        for number, line in enumerate(file["lines"], 1)
    }


def text_lines(text):
    rows = {}
    for table in re.findall(r"^line .*?\n\n", text, re.M | re.S):
        name = table.partition("\n")[0].split()[-1]
        rows |= {(name, int(row[1])): row[2] for row in re.finditer(r"^ +(\d+) (.*)", table, re.M)}
    return rows


def outputs(plan):
    text, page, doc = explain(plan), page_of(plan), explain("doc", plan)
    rows, shown = text_lines(text), page_lines(page)
    total = int(re.search(r"(\d+) operations on Spark", text)[1])
    summary = json.loads(explain("summary", plan, "--json"))["files"][0]["sections"][0]
    yield "count on the page", page["distributed"], total
    yield "count in JSON", summary["expected_on_spark"], total

    section = json.loads(explain(plan, "--json"))["sections"][0]
    marked = set()
    drawn = {
        (found[1], int(found[2])): "SPARK" in box.partition("tooltip=")[0]
        for box in picture_of(plan).split("];\n")
        if (found := re.search(r'tooltip="([\w/]+\.dml):(\d+)', box))
    }
    for file in section["script"]["files"]:
        for line in file.get("lines", []) if file["kind"] != "builtin" else []:
            key = file["file"], line["line"]
            on_spark = bool(line.get("on_spark"))
            marked |= {key} if on_spark else set()
            yield f"{key} mark in text", " SPARK " in rows[key], on_spark
            yield f"{key} mark on the page", shown[key].get("place") == "SPARK", on_spark
            yield f"{key} mark in the picture", drawn.get(key, False), on_spark
            yield f"{key} mark in doc", f"| {key[0]}:{key[1]} |" in doc, on_spark
            if line.get("rows") is not None:
                shape = f"{line['rows']:,} x {line['cols']:,}"
                yield f"{key} shape on the page", shown[key].get("shape"), shape
                yield f"{key} size in text", f"{shape} {shown[key]['size']}" in squeezed(rows[key]), True
            share = line.get("work_share") or 0
            yield f"{key} share on the page", abs(shown[key].get("share", 0) - share) < 0.002, True
            if share >= 0.01:
                yield f"{key} share in text", abs(int(rows[key].split("%")[0]) - 100 * share) < 0.6, True

    picture = explain(plan, "--dot", "--view", "ops", "--all")
    boxes = [row for row in picture.split("\n") if re.search(r"<B>\sSPARK\s</B>.*\.dml:", row)]
    work = [box for box in boxes if "checkpoint(" not in box and "Runtime plan" not in box]
    yield "boxes on Spark", len(work), total
    yield "some lines are on Spark, some not", 0 < len(marked) < len(rows), True


def squeezed(text):
    return re.sub(" +", " ", text)


def slider(plan, other, heap):
    moved, compiled = page_lines(page_of(plan)), page_lines(page_of(other))
    changes = 0
    for key, line in moved.items():
        reasons = [step.get("why", "") for step in line.get("steps", []) if step["heap"] <= heap]
        why = reasons[-1] if reasons else ""
        notes = [note["text"] for note in compiled[key].get("notes", [])]
        yield f"{key} mark at the heap", bool(why), compiled[key].get("place") == "SPARK"
        if why:
            yield f"{key} reason {why} in {notes}", why.split(", over")[0] in "".join(notes), True
        changes += bool(why) != (line.get("place") == "SPARK")
    yield "the heap moves a line", changes > 0, True


pairs = [*outputs(sys.argv[2]), *slider(sys.argv[2], sys.argv[3], int(sys.argv[4]))]
faults = [f"{name}: {one} against {other}" for name, one, other in pairs if one != other]
print(*faults, f"{len(faults)} of {len(pairs)} comparisons differ", sep="\n")
sys.exit(bool(faults) or len(pairs) < 80)
