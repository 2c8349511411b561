package explain.run;

import explain.Reflect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
            addInstructions(Reflect.list(block, "getInstructions"));
        } else if (kind.startsWith("If") || kind.startsWith("While")) {
            addInstructions(Reflect.list(block, "getPredicate"));
        }
        Reflect.list(block, "getChildBlocks").forEach(this::addBlock);
    }

    private void addInstructions(List<Object> instructions) {
        Size declared = null;
        for (Object instruction : instructions) {
            String[] fields = SystemDs.fields(instruction);
            Place place = SystemDs.instructionPlace(instruction);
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

    private static Size sizeIn(Object createvar) {
        Object metadata = Reflect.get(createvar, "metadata");
        Object shape = Reflect.call(metadata, "getDataCharacteristics");
        return new Size(Reflect.number(shape, "getRows"), Reflect.number(shape, "getCols"),
            Reflect.number(shape, "getNonZeros"), -1,
            createvar.toString().contains("\u00b0FRAME\u00b0"));
    }
}
