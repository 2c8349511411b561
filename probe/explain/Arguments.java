package explain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The $arguments without a value. One that only says where a result goes changes no plan. */
final class Arguments {
    /** What a value is used for. Of several uses the last in this order counts. */
    private enum Use { SHOWN, OUTPUT_PATH, OTHER }

    private final Collection<Syntax> trees;
    private final Set<List<Object>> followed = new HashSet<>();

    private Arguments(Collection<Syntax> trees) {
        this.trees = trees;
    }

    static List<Syntax> missingIn(Syntax tree, Map<String, String> values) {
        List<Syntax> nodes = tree.all();
        nodes.removeIf(node -> !isUnset(node, values)
                || node.parent.is("IfdefAssignmentStatement"));
        return nodes;
    }

    private static boolean isUnset(Syntax node, Map<String, String> values) {
        return node.is("CommandlineParamExpression", "CommandlinePositionExpression")
                && values.getOrDefault(node.first(), "").isEmpty();
    }

    /** Gives each missing path of an output a made-up value. Returns whether there was one. */
    static boolean nameOutputs(Collection<Syntax> trees, Map<String, String> values) {
        Map<String, Use> uses = new HashMap<>();
        Set<String> missing = new HashSet<>();
        for (Syntax tree : trees) {
            missingIn(tree, values).forEach(node -> missing.add(node.first()));
            for (Syntax node : tree.all()) {
                if (isUnset(node, values)) {
                    uses.merge(node.first(), new Arguments(trees).useOf(node), Arguments::larger);
                }
            }
        }
        missing.removeIf(name -> uses.get(name) != Use.OUTPUT_PATH);
        missing.forEach(name -> values.put(name, "output-" + name.substring(1)));
        return !missing.isEmpty();
    }

    private static Use larger(Use one, Use other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    private Use useOf(Syntax value) {
        Syntax user = value.parent;
        if (user.is("DataIdExpression", "AtomicExpression")
                || user.is("AddSubExpression") && user.token("op").equals("+")) {
            return useOf(user);
        }
        if (user.is("RelationalExpression")) {
            return user.childrenOf("ConstStringIdExpression").isEmpty() ? Use.OTHER : Use.SHOWN;
        }
        if (user.is("AssignmentStatement", "IfdefAssignmentStatement")) {
            Syntax target = user.children.get(0);
            return target == value ? Use.SHOWN : useOfVariable(user.scope(), target.first());
        }
        return user.is("ParameterizedExpression") ? useInCall(user) : Use.OTHER;
    }

    private Use useInCall(Syntax argument) {
        String function = argument.parent.token("name").replaceFirst(".*::", "");
        int position = argument.parent.childrenOf(argument.kind).indexOf(argument);
        if (function.equals("write")) {
            return position == 1 ? Use.OUTPUT_PATH : Use.OTHER;
        }
        if (function.equals("print") || function.equals("stop")) {
            return Use.SHOWN;
        }
        List<Use> uses = new ArrayList<>();
        for (Syntax tree : trees) {
            for (Syntax definition : tree.childrenOf(Syntax.FUNCTION)) {
                List<Syntax> parameters = definition.childrenOf("TypedArgAssign");
                if (definition.token("name").equals(function) && position < parameters.size()) {
                    Syntax named =
                            argument.token("paramName").isEmpty() ? parameters.get(position)
                                    : argument;
                    uses.add(useOfVariable(definition, named.token("paramName")));
                }
            }
        }
        return uses.stream().reduce(Arguments::larger).orElse(Use.OTHER);
    }

    private Use useOfVariable(Syntax scope, String name) {
        Use use = Use.SHOWN;
        for (Syntax node : followed.add(List.of(scope, name)) ? scope.all() : List.<Syntax>of()) {
            if (node.isVariable() && node.scope() == scope && node.first().equals(name)) {
                use = larger(use, useOf(node));
            } else if (node.is("TypedArgNoAssign") && node.parent == scope
                    && node.token("paramName").equals(name)) {
                return Use.OTHER; // the function returns it
            }
        }
        return use;
    }
}
