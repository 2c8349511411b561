"""Traces random programs, and checks that running explain's listing gives the traced result.

usage: lineage_replay.py EXPLAIN COUNT
"""
import random
import re
import subprocess
import sys

VARIABLES = "xyz"
ARITY = {f"op{number}": 1 + number % 2 for number in range(12)}


def random_block(rng, depth):
    block = []
    for _ in range(rng.randint(1, 4)):
        if depth < 2 and rng.random() < 0.5 - 0.2 * depth:
            block.append((rng.randint(2, 9), random_block(rng, depth + 1)))
        else:
            opcode = rng.choice(sorted(ARITY))
            block.append((rng.choice(VARIABLES), opcode, rng.choices(VARIABLES, k=ARITY[opcode])))
    return block


def random_trace(rng):
    """The items, as (opcode, inputs) by id, that the last one needs."""
    items = [(str(number), []) for number in range(len(VARIABLES))]
    state = {name: number for number, name in enumerate(VARIABLES)}

    def run(block):
        for statement in block:
            if len(statement) == 2:
                for _ in range(statement[0]):
                    run(statement[1])
            else:
                items.append((statement[1], [state[name] for name in statement[2]]))
                state[statement[0]] = len(items) - 1

    run(random_block(rng, 0) + random_block(rng, 0))
    items.append(("end", list(state.values())))
    needed = {len(items) - 1}
    for number in reversed(range(len(items))):
        if number in needed:
            needed.update(items[number][1])
    return {number: items[number] for number in sorted(needed)}


def printed(trace):
    return "".join(
        f"({number}) (I) {opcode} {' '.join(f'({i})' for i in inputs)}\n"
        if inputs
        else f"({number}) (L) {opcode}·SCALAR·INT64·true\n"
        for number, (opcode, inputs) in trace.items()
    )


def as_python(listing):
    """None where the listing leaves a choice open."""
    body = listing.split("\n\n")[0].splitlines()[1:]
    if re.search(r"\{|earlier| to ", "".join(body)):
        return None
    code = []
    for line in body:
        line = re.sub(r" +@\d+.*", "", line).replace("%", "t")
        line = re.sub(r"repeat (\d+)", r"for _ in range(\1)", line)
        line = re.sub(r"previous\((\w+)\)", r"old_\1", line)
        code.append(re.sub(r"(\w+) = ", r"old_\1, \1 = globals().get('\1'), ", line))
    return "\n".join(code)


def replays(explain, seed):
    """Whether the listing had a loop and could be run."""
    trace = random_trace(random.Random(seed))
    done = subprocess.run([explain], input=printed(trace).encode(), capture_output=True, check=True)
    code = as_python(done.stdout.decode())
    if code is None:
        return False
    numbers = {}

    def operation(opcode):
        return lambda *inputs: numbers.setdefault((opcode, inputs), -1 - len(numbers))

    scope = {opcode: operation(opcode) for opcode in [*ARITY, "end"]}
    values = {}
    for number, (opcode, inputs) in trace.items():
        values[number] = scope[opcode](*(values[i] for i in inputs)) if inputs else int(opcode)
    exec(code, scope)
    if scope["result"] != values[max(trace)]:
        sys.exit(f"seed {seed}: this is another computation:\n{done.stdout.decode()}")
    return "range" in code


def main():
    count = int(sys.argv[2])
    checked = sum(replays(sys.argv[1], seed) for seed in range(count))
    print(f"{checked} of {count} listings had loops and were run")
    sys.exit(checked < count // 4)


if __name__ == "__main__":
    main()
