"""Writes small profiles for the tests and the fuzzer, and a large one for measuring.

    profiles.py merged|unmerged|v4 DIRECTORY [VARIANT...]
    profiles.py dc FILE
    profiles.py seeds DIRECTORY
    profiles.py large DIRECTORY MEGABYTES [PROCEDURES]

Every small database holds the same run, of 2 processes with 2 threads (times in ms):

    rank 0.0   0 main | 100 multiply | 500 recurse > recurse | 700 <omp barrier wait> | 1000 idle
    rank 0.1   200 multiply | 400 idle | 600 inlined | 800 idle
    rank 1.0   0 multiply | 1000 multiply
    rank 1.1   no records
"""
import struct
import sys
from pathlib import Path
from xml.sax.saxutils import quoteattr

START = 1_700_000_000_123_456_000
MS = 1_000_000
MULTIPLY = "multiply(Matrix<double> const&, int) [libsecret.so]"
IDLE = 0
RANKS = {
    (0, 0): [(0, 11), (100, 13), (500, 16), (700, 17), (1000, IDLE)],
    (0, 1): [(200, 13), (400, IDLE), (600, 14), (800, IDLE)],
    (1, 0): [(0, 13), (1000, 13)],
    (1, 1): [],
}


class Call:
    """A frame, with seconds of profile time outside and inside a loop of its own."""

    def __init__(self, name, path_id, callees=(), inlined=False, outside=0.0, inside=0.0):
        self.name, self.id, self.callees = name, path_id, callees
        self.inlined, self.outside, self.inside = inlined, outside, inside


def call_tree(variants):
    hostile = ' \x7f\u202e<script>&"];\\' if "hostile" in variants else ""
    return Call("main", 11, outside=0.5, callees=[
        Call("secret_solve" + hostile, 12, [
            Call(MULTIPLY + hostile, 13, inside=1.5),
            Call("secret_inlined", 14, inlined=True)]),
        Call("recurse", 15, [Call("recurse", 16)]),
        Call("<omp barrier wait>", 17)])


def experiment(root, variants=()):
    names = {"<no activity>": 1}

    def frame(call):
        number = names.setdefault(call.name, len(names) + 1)
        tag = "Pr" if call.inlined else "PF"
        # A statement's i is another's it, which catches a reader that mixes them up.
        text = f'<{tag} n="{number}" f="1" lm="1">\n<S i="{28 - call.id}" it="{call.id}">'
        text += f'<M n="1" v="9"/><M n="2" v="9"/><M n="3" v="{call.outside}"/></S>\n'
        if call.inside and "no-loops" not in variants:
            text += f'<L><M n="3" v="9"/><S><M n="3" v="{call.inside}"/></S></L>\n'
        text += "".join(f"<C>\n{frame(callee)}</C>\n" for callee in call.callees)
        return text + f"</{tag}>\n"

    tree = frame(root)
    procedures = "".join(f'<Procedure i="{i}" n={quoteattr(n)}/>\n' for n, i in names.items())
    version, unit = ("2.1", "") if "old" in variants else ("2.2", ' u="1000000000"')
    return f"""<?xml version="1.0"?>
<!DOCTYPE HPCToolkitExperiment [ <!-- a > b --> <!ELEMENT Info (NV*)> ]>
<HPCToolkitExperiment version="{version}"><SecCallPathProfile><SecHeader>
<Metric i="1" n="secret CPUTIME (sec):Sum (I)" t="inclusive"/>
<Metric i="2" n="secret CPUTIME (sec):Max (E)" t="exclusive"/>
<Metric i="3" n="secret CPUTIME (sec):Sum (E)" t="exclusive"/>
<TraceDB i="0"{unit}/>
<LoadModule i="1" n="/secret/program"/><File i="1" n="/secret/source.c"/>
{procedures}</SecHeader><SecCallPathProfileData>
<PF n="1"><S it="99"/></PF>
{tree}</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>
""".encode()


def hpctrace(records, variants=()):
    old, wide = "old" in variants, "metric-ids" in variants
    data = b"HPCRUN-trace______" + (b"01.00b" if old else b"01.01b" + struct.pack(">Q", wide))
    for ms, path_id in records:
        data += struct.pack(">QI", (START + ms * MS) // (1000 if old else 1), path_id or 99)
        data += b"\0\0\0\7" if wide else b""
    return data


def merged_index(kind, sizes):
    index, offset = struct.pack(">II", kind, len(sizes)), 8 + 16 * len(sizes)
    for (process, thread), size in sizes.items():
        index += struct.pack(">IIQ", process, thread, offset)
        offset += size
    return index


END_MARK = bytes.fromhex("ffffffffdeadf00d")


def merged(variants):
    traces = {rank: hpctrace([] if "empty" in variants else records, variants)
              for rank, records in RANKS.items()}
    index = merged_index(3, {rank: len(data) for rank, data in traces.items()})
    return {"experiment.xml": experiment(call_tree(variants), variants),
            "experiment.mt": index + b"".join(traces.values()) + END_MARK}


def unmerged(variants):
    generation = "" if "old" in variants else "-0"
    files = {"experiment.xml": experiment(call_tree(variants), variants)}
    for (process, thread), records in RANKS.items():
        name = f"secret-123456-{process:06}-{thread:03}-00000001-4711{generation}.hpctrace"
        files[name] = hpctrace(records, variants)
    return files


class Version4File:
    def __init__(self, kind, sections):
        self.data = bytearray(b"HPCTOOLKIT" + kind + b"\4\0" + bytes(16 * sections))

    def add(self, data):
        self.data += bytes(-len(self.data) % 8)
        start = len(self.data)
        self.data += data
        return start

    def string(self, text):
        return self.add(text.encode() + b"\0")

    def section(self, number, header, items=b""):
        """`header` follows the pointer to `items`, with which every section starts."""
        start = self.add(b"")
        size = 8 + len(header) + -len(header) % 8
        self.add(struct.pack("<Q", start + size) + header)
        self.add(items)
        struct.pack_into("<QQ", self.data, 16 + 16 * number, size + len(items), start)


def meta_db(variants, values):
    meta = Version4File(b"meta", 8)
    source, module = (meta.add(struct.pack("<QQ", 0, meta.string(path)))
                      for path in ("/secret/source.c", "/secret/program"))

    def context(context_id, relation, kind, children=b"", words=b""):
        return struct.pack("<QQIBBBB8x", len(children), meta.add(children), context_id,
                           bool(words), relation, kind, len(words) // 8) + words

    def frame(call):
        function = meta.add(struct.pack("<QQQQQ", meta.string(call.name), module, 0, source, 0))
        children = context(call.id, 0, 2, b"".join(frame(callee) for callee in call.callees))
        values[100 + call.id] = call.outside + call.inside
        if call.inside and "no-loops" not in variants:
            children += context(200 + call.id, 0, 1, context(300 + call.id, 0, 1))
            values[200 + call.id] = values[300 + call.id] = call.inside
        return context(100 + call.id, 2 if call.inlined else 1, 0, children,
                       struct.pack("<Q", function))

    roots = frame(call_tree(variants))
    first_root = meta.add(roots)
    if "cycle" in variants:
        struct.pack_into("<QQ", meta.data, first_root, len(roots), first_root)
    entry = struct.pack("<QQIH2xQ", len(roots), first_root, 1, 1, meta.string("main thread"))
    kinds = [meta.string(kind) for kind in ("SUMMARY", "secret-host", "RANK", "THREAD")]
    statistics = b"".join(
        struct.pack("<QQBxH4x", meta.add(struct.pack("<QQ", meta.string(scope), 0)),
                    meta.string("$$"), 0, number)
        for number, scope in enumerate(("execution", "function")))
    metric = struct.pack("<QQQHH4x", meta.string("secret CPUTIME (sec)"), 0,
                         meta.add(statistics), 0, 2)
    meta.section(1, struct.pack("<B", len(kinds)), struct.pack("<4Q", *kinds))
    meta.section(2, struct.pack("<IBBB", 1, 32, 16, 24), metric)
    meta.section(3, struct.pack("<HB", 1, 32), entry)
    if "pre-release" in variants:
        section, = struct.unpack_from("<Q", meta.data, 72)
        struct.pack_into("<QQ", meta.data, section, len(roots), first_root)
    return bytes(meta.data) + b"_meta.db"


def version4(variants):
    values = {}
    meta = meta_db(variants, values)
    profile, trace = Version4File(b"prof", 2), Version4File(b"trce", 1)
    sums = b"".join(struct.pack("<HdHd", 0, 9, 1, values[key]) for key in sorted(values))
    index = b"".join(struct.pack("<IQ", key, 2 * at) for at, key in enumerate(sorted(values)))
    profiles = struct.pack("<QQI4xQQI4x", 2 * len(values), profile.add(sums), len(values),
                           profile.add(index), 0, 1)
    traces = b""
    for number, ((process, thread), records) in enumerate(reversed(RANKS.items()), 1):
        identifiers = [(1, 0), (2, process), (3, thread)]
        profiles += struct.pack("<32xQ8x", profile.add(struct.pack("<H6x", 3) + b"".join(
            struct.pack("<BxHIQ", kind, 0, value, 77) for kind, value in identifiers)))
        data = b"".join(struct.pack("<QI", START + ms * MS, path_id) for ms, path_id in records)
        start = trace.add(data)
        traces += struct.pack("<I4xQQ", number, start, start + len(data))
    profile.section(0, struct.pack("<IB", len(RANKS) + 1, 48), profiles)
    # As in real files, the header's range is wider than the records'.
    trace.section(0, struct.pack("<IB3xQQ", len(RANKS), 24, START - MS, START + 1001 * MS), traces)
    return {"meta.db": meta, "profile.db": bytes(profile.data) + b"_prof.db",
            "trace.db": bytes(trace.data) + b"trace.db"}


def call_graph():
    """The weights add up to 700, so that the inliner's total is 1000."""
    loader = "secret.Loader{urls=[file:/secret/a.jar, file:/b c.jar], parent=Up{urls=[]}}"
    run = f"< {loader}, Lsecret/Machine;, run, ()V > 412"
    push = "< SystemAppCL, Lsecret/Op$Push;, apply, (Lsecret/Machine;[[IJ)Z > 96"
    pop = "< SystemAppCL, Lsecret/Op$Pop;, apply, (Lsecret/Machine;[[IJ)Z > 80"
    create = "< BootstrapCL, Ljava/lang/String;, <init>, ([BI)V > 50"
    copy = "< BootstrapCL, Ljava/lang/System;, secretCopy, ([B)[Ljava/lang/Object; > 30"
    edges = [(run, 24, push, "4.0E2"), (run, 24, pop, "100.0"), (push, 3, create, "160.0"),
             (create, 7, copy, "31.5"), (run, 90, push, "8.5")]
    return "".join(f"CallSite {a} {index} {b} weight: {w}\n" for a, index, b, w in edges).encode()


DATABASES = {"merged": merged, "unmerged": unmerged, "v4": version4}


def write_seeds(directory):
    """In the form that tests/fuzz/profile_input.h describes."""
    (directory / "dc").write_bytes(b"\3\0" + call_graph())
    for number, (name, make) in enumerate(DATABASES.items()):
        for options, variant in enumerate(("plain", "old", "metric-ids", "hostile")):
            files = b"<FILE>".join(make([variant]).values())
            (directory / f"{name}-{variant}").write_bytes(bytes([number, options * 85]) + files)


def write_large(directory, megabytes, procedures=1000):
    """A merged trace of 64 ranks, in blocks that differ only in the upper bytes of their times."""
    root = Call("main", 100, [Call(f"step{at}", 101 + at) for at in range(procedures)])
    (directory / "experiment.xml").write_bytes(experiment(root))
    count, ranks = 4096, 64
    blocks = max(1, megabytes * 10**6 // (ranks * count * 12))
    header = hpctrace([])
    size = len(header) + blocks * count * 12
    with open(directory / "experiment.mt", "wb") as out:
        out.write(merged_index(1, {(rank, 0): size for rank in range(ranks)}))
        for rank in range(ranks):
            block = bytearray().join(
                struct.pack(">QI", at << 20, 101 + (rank * count + at) * 7919 % procedures)
                for at in range(count))
            out.write(header)
            for number in range(blocks):
                for place, byte in enumerate(struct.pack(">I", (START >> 32) + number)):
                    block[place::12] = bytes([byte]) * count
                out.write(block)
        out.write(END_MARK)


def main(kind, target, *rest):
    path = Path(target)
    if kind == "dc":
        path.write_bytes(call_graph())
        return
    path.mkdir(parents=True, exist_ok=True)
    if kind == "seeds":
        write_seeds(path)
    elif kind == "large":
        write_large(path, *map(int, rest))
    else:
        for name, data in DATABASES[kind](rest).items():
            (path / name).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
