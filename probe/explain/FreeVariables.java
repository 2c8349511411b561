package explain;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a script for MLContext or JMLC is handed, and what it leaves for its caller. */
final class FreeVariables {
    private static final List<String> CONSTANTS = List.of("pi", "Inf", "NaN");

    /** Used before anything assigns them. */
    final Set<String> inputs = new LinkedHashSet<>();
    /** Assigned and never used again. None if the script writes its results itself. */
    final Set<String> results = new LinkedHashSet<>();

    private final Set<String> assigned = new HashSet<>(CONSTANTS);
    private final Set<String> outsideLoops = new HashSet<>();
    private boolean writes;

    FreeVariables(Syntax script) {
        visit(script);
        results.removeIf(name -> writes || !outsideLoops.contains(name) && !inputs.contains(name));
    }

    private void visit(Syntax node) {
        if (node.is(Syntax.FUNCTION, "StrictParameterizedExpression")) {
            return;
        }
        if (node.is("ForStatement", "ParForStatement")) {
            assigned.add(node.token("iterVar"));
        } else if (node.isVariable()) {
            use(node.first());
        }
        writes |= node.isCall() && node.token("name").equals("write");
        boolean assigns = node.kind.endsWith("AssignmentStatement");
        for (Syntax child : node.children) {
            if (!assigns || !child.is("SimpleDataIdentifierExpression")
                    || node.is("AccumulatorAssignmentStatement")) {
                visit(child);
            }
        }
        for (Syntax child : node.children) {
            if (assigns && child.isVariable()) {
                assign(child.first(), node);
            }
        }
    }

    private void use(String name) {
        results.remove(name);
        if (!assigned.contains(name)) {
            inputs.add(name);
        }
    }

    private void assign(String name, Syntax statement) {
        assigned.add(name);
        results.add(name);
        Syntax outer = statement.parent;
        while (outer.is("IfStatement")) {
            outer = outer.parent;
        }
        if (outer.parent == null) {
            outsideLoops.add(name);
        }
    }
}
