package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.number;
import static explain.Reflect.type;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The user's files as parse trees, and the mistakes that show in them. SystemDS's parser goes on
 * after a mistake, and often crashes before it tells of it.
 */
final class Texts {
    /** By the file's number. */
    private final Map<Integer, Syntax> trees = new LinkedHashMap<>();
    private final List<Mistake> misspelt = new ArrayList<>();
    private final Sources sources;

    Texts(Sources sources) {
        this.sources = sources;
        for (int file = 0; file < sources.names().size(); file++) {
            if (!sources.isBuiltin(sources.names().get(file))) {
                add(file, sources.text(sources.names().get(file)));
            }
        }
    }

    private void add(int file, String text) {
        Object listener = create(type("parser.dml.CustomErrorListener"));
        Syntax tree = Syntax.parse(text, listener);
        trees.put(file, tree);
        for (Mistake mistake : issues(file, listener)) {
            boolean hasIfdef = text.lines().skip(Math.max(0, mistake.line - 1)).findFirst()
                    .orElse("").matches("[^#]*\\bifdef\\b.*");
            misspelt.add(!hasIfdef ? mistake : new Mistake(file, mistake.line,
                    "ifdef must stand alone, as in x = ifdef($name, 1): " + mistake.getMessage()));
        }
        for (Syntax statement : tree.childrenOf("ImportStatement")) {
            String path = statement.token("filePath").replaceAll("^[\"']|[\"']$", "");
            sources.number(path.startsWith("/") || path.startsWith("./") ? path : "./" + path);
        }
    }

    Map<Integer, Syntax> trees() {
        return trees;
    }

    boolean followGrammar() {
        return misspelt.isEmpty();
    }

    /** Those of the first kind that it has any of. */
    List<Mistake> mistakes(Map<String, String> arguments) {
        if (!misspelt.isEmpty()) {
            return misspelt;
        }
        List<Mistake> found = new ArrayList<>();
        trees.forEach((file, tree) -> tree.childrenOf("ExternalFunctionDefExpression").forEach(
                node -> found.add(new Mistake(file, node.line(), node.token("name")
                        + " is an externalFunction, which SystemML had and SystemDS has not"))));
        if (found.isEmpty()) {
            trees.forEach((file, tree) -> Arguments.missingIn(tree, arguments).forEach(
                    node -> found.add(new Mistake(file, node.line(),
                            "The parameter " + node.first() + " has no value"))));
        }
        return found;
    }

    /** SystemDS takes the call for a variable called "null", on the block's first line. */
    Optional<Mistake> writeOfCall() {
        return trees.entrySet().stream().flatMap(entry -> entry.getValue().all().stream()
                .filter(node -> node.isCall() && node.token("name").equals("write")
                        && node.children.size() > 1
                        && node.children.get(0).children.stream().anyMatch(Syntax::isCall))
                .map(node -> new Mistake(entry.getKey(), node.line(),
                        "SystemDS can only write a variable; assign this result to one first")))
                .findFirst();
    }

    /** Repeats the parser's checks with a listener that outlives a crash. */
    List<Mistake> untold(Map<String, String> arguments) {
        for (Map.Entry<Integer, Syntax> entry : trees.entrySet()) {
            Object listener = create(type("parser.dml.CustomErrorListener"));
            call(listener, "setCurrentFileName", sources.names().get(entry.getKey()));
            Object walker = create(Reflect.anyType(Syntax.ANTLR + "tree.ParseTreeWalker"));
            Object definitions = create(type("parser.dml.DmlPreprocessor"), listener);
            call(walker, "walk", definitions, entry.getValue().context);
            Syntax fatal = check(entry.getValue(), walker,
                    create(type("parser.dml.DmlSyntacticValidator"), listener, arguments, null,
                            call(definitions, "getFunctionDefs")));
            List<Mistake> found = issues(entry.getKey(), listener);
            // A sourced file that crashes the parser has its own turn.
            if (found.isEmpty() && fatal != null && !fatal.is("ImportStatement")) {
                found.add(new Mistake(entry.getKey(), fatal.line(), fatal.isCall()
                        ? "SystemDS cannot read this call of " + fatal.token("name")
                                + "; an argument may be missing or misnamed"
                        : "SystemDS cannot read this statement, and does not say why"));
            }
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** The node at which the validator crashes, or null. */
    private static Syntax check(Syntax node, Object walker, Object validator) {
        try {
            call(walker, "enterRule", validator, node.context);
            for (Syntax child : node.children) {
                Syntax fatal = check(child, walker, validator);
                if (fatal != null) {
                    return fatal;
                }
            }
            call(walker, "exitRule", validator, node.context);
            return null;
        } catch (RuntimeException crash) {
            return node;
        }
    }

    private static List<Mistake> issues(int file, Object listener) {
        List<Mistake> found = new ArrayList<>();
        for (Object issue : Reflect.list(listener, "getParseIssues")) {
            if (!isWarning(issue)) {
                found.add(new Mistake(file, number(issue, "getLine"), call(issue, "getMessage")));
            }
        }
        return found;
    }

    static boolean isWarning(Object issue) {
        return call(issue, "getParseIssueType").toString().contains("WARNING");
    }
}
