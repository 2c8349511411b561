package explain.run;

import static explain.Entries.word;

import explain.Computes;
import explain.PlanText;
import explain.Entries;
import explain.Reflect;
import explain.Sources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A program's plans and its measurements as text. docs/analyze.md has the form. */
final class RecordText {
    private static final String TITLE = "# MEASURED (version 1):\n";
    private static final long NO_START = 10_000_000;

    private final Sources sources;
    private final Planned planned;
    private final String plan;
    /** In place of the plan, for a script from our Python; else null. */
    private final Computes compute;
    private final Map<String, Integer> files = new HashMap<>();

    RecordText(Object program, String[] script) {
        sources = sourcesOf(script);
        planned = new Planned(program);
        compute = Computes.ARE_WATCHED ? new Computes(sources, script[1]) : null;
        plan = compute != null ? ""
            : PlanText.of(Reflect.call(program, "getDMLProg"), program, sources, new Entries());
    }

    static Sources sourcesOf(String[] script) {
        String name = script == null || script[0] == null ? "script" : script[0];
        return new Sources(name, script == null || script[1] == null ? "" : script[1]);
    }

    String plan() {
        return plan;
    }

    String measured(Run run, String state) {
        Entries body = new Entries();
        printNode(body, run.snapshot(), 0);
        printPeak(body, run.live.peak());
        Stop stop = run.stop();
        if (stop != null) {
            printStop(body, stop);
        }
        Entries head = new Entries();
        Object reuse =
            Reflect.call(Reflect.type("runtime.lineage.LineageCacheConfig"), "getCacheType");
        head.add("run", word(state), run.collectingNanos(), word(reuse == null ? "NONE" : reuse));
        head.add("cpu", run.cpuNanos());
        if (Long.getLong("explain.sample") != null) {
            head.add("sample", Long.getLong("explain.sample"));
        }
        return (compute == null ? "" : compute.outline()) + TITLE + head + body + "end\n\n";
    }

    /** A script that came as a string has no name in its instructions. */
    private int file(Location place) {
        if (place.line == 0) {
            return -1;
        }
        return place.file == null ? 0 : files.computeIfAbsent(place.file, sources::number);
    }

    private static Object lower(Enum<?> constant) {
        return word(constant.name().toLowerCase(Locale.ROOT));
    }

    private void printNode(Entries out, Node node, int depth) {
        out.add("node", depth, lower(node.kind), file(node.place), node.place.line,
            node.place.lastLine, node.name, node.runs, node.nanos);
        if (compute != null) {
            compute.declare(node.place.lastColumn);
        }
        if (!node.waits) {
            sources.statements().printMeasured(node.place.lastColumn, out);
        }
        Planned.Operation operation = node.name.isEmpty() ? null : planned.of(node);
        if (node.kind == Node.Kind.OP) {
            out.add("exec", node.variant, operation == null ? "" : operation.exec);
        }
        if (node.largest != null) {
            printSize(out, "largest", "", node.largest);
            if (node.largest.exceeds(node.smallest)) {
                printSize(out, "smallest", "", node.smallest);
            }
            printSize(out, "planned", "", operation == null ? null : operation.size);
        }
        if (node.mode != null) {
            out.add("mode", word(node.mode));
        }
        printCount(out, "trips", node.trips);
        printCount(out, "reused", node.reused);
        printCount(out, "jobs", node.jobs);
        printCount(out, "bytes", node.bytes);
        printCount(out, "workers", node.workers);
        if (node.runs > 1 && (node.waits || node.kind == Node.Kind.OP)) {
            printCount(out, "warm", node.warmNanos);
        }
        for (Location cause : node.causes()) {
            out.add("cause", file(cause), cause.line);
        }
        List<Node> children = node.children();
        /* SystemDS asks for Spark to be started whenever it wants it. */
        children.removeIf(child -> child.kind == Node.Kind.SPARK_START && child.nanos < NO_START);
        children.sort(Comparator.comparingInt(child -> child.order));
        children.forEach(child -> printNode(out, child, depth + 1));
    }

    private static void printSize(Entries out, String role, String name, Size size) {
        if (size != null) {
            out.add("size", word(role), name, word(size.frame ? "FRAME" : "MATRIX"), size.rows,
                size.cols, size.nonzeros, size.bytes);
        }
    }

    private static void printCount(Entries out, String what, long count) {
        if (count > 0) {
            out.add("count", word(what), count);
        }
    }

    private void printPeak(Entries out, LiveData.Peak peak) {
        out.add("peak", peak.bytes, file(peak.place), peak.place.line);
        peak.values.forEach(value -> out.add("held", value.getKey(), value.getValue()));
    }

    private void printStop(Entries out, Stop stop) {
        Location place = stop.node.place;
        out.add("stop", file(place), place.line, place.lastLine, stop.node.name,
            word(stop.byScript ? "script" : "systemds"), stop.message);
        stop.operands.forEach(each -> printSize(out, "operand", each.getKey(), each.getValue()));
        for (Stop.Context context : stop.contexts) {
            Location at = context.node.place;
            out.add("inside", lower(context.node.kind), file(at), at.line, context.trip,
                context.value == null ? "" : context.variable,
                context.value == null ? 0 : context.value);
        }
    }
}
