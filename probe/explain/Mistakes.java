package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.number;
import static explain.Reflect.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why a compilation failed, as records with a place where SystemDS's exceptions have one. */
final class Mistakes {
    /** An issue of a sourced file, which the parser hands up as text. */
    private static final Pattern NESTED = Pattern.compile(
            "(?m)^(?:#\\d+ )?(.+?) \\[line (\\d+):\\d+\\] \\[[^\\]]* error\\].*\\n\\s*(.*)");
    private static final Pattern PLACED = Pattern.compile("(?s)ERROR: ?(.*?) ?"
            + "(?:\\[line (\\d+):\\d+\\](?: -> .*?)?|(?:-- )?line (\\d+), column \\d+) -- (.*)");
    private static final Pattern AT_LINES = Pattern.compile(" \\(lines (\\d+)-\\d+\\)");

    private Mistakes() {
    }

    static void print(Throwable failure, Sources sources, Origins origins, Records out) {
        if (Reflect.is(failure, "parser.ParseException")
                && Reflect.<Boolean>call(failure, "hasParseIssues")) {
            for (Object issue : Reflect.list(failure, "getParseIssues")) {
                if (!isWarning(issue)) {
                    printIssue(issue, sources, out);
                }
            }
            return;
        }
        Throwable innermost = failure;
        Matcher placed = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Matcher matcher = PLACED.matcher(String.valueOf(cause.getMessage()));
            placed = matcher.find() ? matcher : placed;
            innermost = cause;
        }
        String message = innermost.getMessage();
        if (message == null || innermost.getClass().getName().startsWith("java.lang.")) {
            message = "SystemDS's compiler failed: " + innermost;
        }
        Matcher lines = AT_LINES.matcher(message);
        if (placed != null) {
            int line = Integer.parseInt(placed.group(placed.group(2) != null ? 2 : 3));
            String cause = AT_LINES.matcher(placed.group(4)).replaceFirst("");
            if (!String.valueOf(innermost.getMessage()).contains(placed.group(4))) {
                cause = message;
            }
            print(sources.number(placed.group(1)), line, cause, sources, out);
        } else if (origins != null && lines.find()) {
            int line = Integer.parseInt(lines.group(1));
            print(sources.number(origins.fileAt(line)), line, lines.replaceFirst(""), sources, out);
        } else {
            out.add("mistake", 0, 0, message);
        }
    }

    /**
     * SystemDS's parser goes on after a mistake, and may crash before it tells of it. This repeats
     * its steps with a listener that outlives the crash. Returns whether that heard anything.
     */
    static boolean printUntold(Sources sources, Map<String, String> arguments, Records out) {
        for (String name : sources.names()) {
            Object listener = create(type("parser.dml.CustomErrorListener"));
            try {
                parse(sources.text(name), arguments, listener);
            } catch (RuntimeException crash) {
                System.err.println("WARNING: " + crash);
            }
            List<Object> issues = new ArrayList<>(Reflect.list(listener, "getParseIssues"));
            issues.removeIf(Mistakes::isWarning);
            for (Object issue : issues) {
                out.add("mistake", sources.number(name), number(issue, "getLine"),
                        call(issue, "getMessage"));
            }
            if (!issues.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static void parse(String text, Map<String, String> arguments, Object listener) {
        String antlr = "org.antlr.v4.runtime.";
        Object lexer = create(type("parser.dml.DmlLexer"),
                Reflect.<Object>call(Reflect.anyType(antlr + "CharStreams"), "fromString", text));
        Object parser = create(type("parser.dml.DmlParser"),
                create(Reflect.anyType(antlr + "CommonTokenStream"), lexer));
        call(parser, "removeErrorListeners");
        call(parser, "addErrorListener", listener);
        Object tree = call(parser, "programroot");
        Object walker = create(Reflect.anyType(antlr + "tree.ParseTreeWalker"));
        Object definitions = create(type("parser.dml.DmlPreprocessor"), listener);
        call(walker, "walk", definitions, tree);
        call(walker, "walk", create(type("parser.dml.DmlSyntacticValidator"), listener, arguments,
                null, call(definitions, "getFunctionDefs")), tree);
    }

    private static boolean isWarning(Object issue) {
        return call(issue, "getParseIssueType").toString().contains("WARNING");
    }

    /** A line of an unknown file is a place only if there is just one file. */
    private static void print(int file, int line, String cause, Sources sources, Records out) {
        if (file >= 0 || sources.names().size() == 1 || line == 0) {
            out.add("mistake", Math.max(0, file), line, cause);
        } else {
            out.add("mistake", 0, 0, cause + " (at line " + line + " of one of its files)");
        }
    }

    private static void printIssue(Object issue, Sources sources, Records out) {
        String message = call(issue, "getMessage");
        Matcher nested = NESTED.matcher(message);
        boolean any = false;
        while (nested.find()) {
            // A file that is sourced further down has a report of its own in place of a message.
            if (!nested.group(3).startsWith("-----")) {
                out.add("mistake", Math.max(0, sources.number(nested.group(1))),
                        Long.valueOf(nested.group(2)), nested.group(3));
                any = true;
            }
        }
        if (!any) {
            out.add("mistake", 0, number(issue, "getLine"), message);
        }
    }
}
