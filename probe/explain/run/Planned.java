package explain.run;

import explain.Reflect;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The first plan's word on each place in the script. Recompilation makes other instructions, but
 * they keep their lines and columns, so these tie what ran to what was planned.
 */
final class Planned {
    /** Where an operation was to run, and the shape that its createvar gave; that may be null. */
    static final class Operation {
        final String exec;
        final Size size;

        Operation(String exec, Size size) {
            this.exec = exec;
            this.size = size;
        }
    }

    private static final List<String> BOOKKEEPING = List.of("rmvar", "mvvar", "cpvar", "assignvar");

    private final Map<List<Object>, Operation> operations = new HashMap<>();
    /** The bytes of the present block's hops, by place and shape. */
    private final Map<List<Object>, Long> estimates = new HashMap<>();

    Planned(Object program) {
        Reflect.<Map<String, Object>>call(program, "getFunctionProgramBlocks").values()
            .forEach(this::addBlock);
        Reflect.list(program, "getProgramBlocks").forEach(this::addBlock);
    }

    /** The operation of that name, else the last one at the place, else null. */
    Operation of(Node node) {
        Operation same = operations.get(List.of(node.place, node.name));
        return same != null ? same : operations.get(List.of(node.place));
    }

    private void addBlock(Object block) {
        String kind = block.getClass().getSimpleName();
        if (kind.startsWith("Basic")) {
            Object statements = Reflect.call(block, "getStatementBlock");
            estimates.clear();
            if (statements != null) {
                addHops(Reflect.list(statements, "getHops"));
            }
            addInstructions(Reflect.list(block, "getInstructions"));
        } else if (kind.startsWith("If") || kind.startsWith("While")) {
            addInstructions(Reflect.list(block, "getPredicate"));
        }
        Reflect.list(block, "getChildBlocks").forEach(this::addBlock);
    }

    /** Where dimensions are unknown, only the hop has the compiler's worst case. */
    private void addHops(List<Object> roots) {
        double unknown = Reflect.<Number>get(Reflect.type("hops.OptimizerUtils"), "DEFAULT_SIZE")
            .doubleValue();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> hops = new ArrayDeque<>(roots); !hops.isEmpty();) {
            Object hop = hops.remove();
            if (!seen.add(hop)) {
                continue;
            }
            hops.addAll(Reflect.list(hop, "getInput"));
            double bytes = Reflect.<Double>call(hop, "getOutputMemEstimate");
            boolean isSized = bytes < unknown || Reflect.<Boolean>call(hop, "dimsKnown");
            if (bytes > Double.BYTES && isSized) {
                estimates.putIfAbsent(List.of(SystemDs.placeOf(hop),
                    Reflect.number(hop, "getDim1"), Reflect.number(hop, "getDim2")), (long) bytes);
            }
        }
    }

    private void addInstructions(List<Object> instructions) {
        Size declared = null;
        for (Object instruction : instructions) {
            String[] fields = SystemDs.fields(instruction);
            Location place = SystemDs.placeOf(instruction);
            if (fields[1].equals("createvar") && fields[2].startsWith("pREAD")) {
                operations.put(List.of(place, "read"), new Operation("", sizeIn(instruction)));
            } else if (fields[1].equals("createvar")) {
                declared = declared == null ? sizeIn(instruction) : declared;
            } else if (!BOOKKEEPING.contains(fields[1])) {
                Operation operation = new Operation(fields[0], declared);
                if (place.line > 0) {
                    operations.put(List.of(place, SystemDs.opcode(fields)), operation);
                    operations.put(List.of(place), operation);
                }
                declared = null;
            }
        }
    }

    private Size sizeIn(Object createvar) {
        Object metadata = Reflect.get(createvar, "metadata");
        Object shape = Reflect.call(metadata, "getDataCharacteristics");
        long rows = Reflect.number(shape, "getRows");
        long cols = Reflect.number(shape, "getCols");
        return new Size(rows, cols, Reflect.number(shape, "getNonZeros"),
            estimates.getOrDefault(List.of(SystemDs.placeOf(createvar), rows, cols), -1L),
            createvar.toString().contains("\u00b0FRAME\u00b0"));
    }
}
