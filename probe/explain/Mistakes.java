package explain;

import static explain.Reflect.call;
import static explain.Reflect.number;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Why a compilation failed, as records with a place. */
final class Mistakes {
    /** An issue of a sourced file, which the parser hands up as text. */
    private static final Pattern NESTED = Pattern.compile(
            "(?m)^(?:#\\d+ )?(.+?) \\[line (\\d+):\\d+\\] \\[[^\\]]* error\\].*\\n\\s*(.*)");
    private static final Pattern PLACED = Pattern.compile("(?s)ERROR: ?(.*?) ?(?:\\[line (-?\\d+)"
            + ":-?\\d+\\](?: -> .*?)?|(?:-- )?line (-?\\d+), column -?\\d+) -- (.*)");
    private static final Pattern AT_LINES = Pattern.compile(" \\(lines (\\d+)-\\d+\\)");
    private static final Pattern UNDEFINED = Pattern.compile("Undefined Variable \\((\\w+)\\)");

    private final Sources sources;
    private final Object lastSeen = Trail.last();
    private final Texts texts;

    private Mistakes(Sources sources) {
        this.sources = sources;
        texts = new Texts(sources);
    }

    static void print(Throwable failure, Sources sources, Entries out) {
        for (Mistake mistake : new Mistakes(sources).of(failure)) {
            // A line of an unknown file is a place only if there is just one file.
            if (mistake.file >= 0 || sources.names().size() == 1 || mistake.line == 0) {
                out.add("mistake", Math.max(0, mistake.file), mistake.line, mistake.getMessage());
            } else {
                out.add("mistake", 0, 0, mistake.getMessage() + " (at line " + mistake.line
                        + " of one of its files)");
            }
        }
    }

    private List<Mistake> of(Throwable failure) {
        List<Mistake> found = texts.mistakes(Trail.arguments());
        if (!found.isEmpty()) {
            return found;
        }
        if (Reflect.is(failure, "parser.ParseException")
                && Reflect.<Boolean>call(failure, "hasParseIssues")) {
            for (Object issue : Reflect.list(failure, "getParseIssues")) {
                if (!Texts.isWarning(issue)) {
                    addIssue(issue, found);
                }
            }
            return found;
        }
        if (Arrays.stream(failure.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".ParseTreeWalker"))) {
            found = texts.untold(Trail.arguments());
        }
        return found.isEmpty() ? List.of(withAdvice(ofException(failure))) : found;
    }

    private Mistake ofException(Throwable failure) {
        Throwable innermost = failure;
        Matcher placed = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Matcher matcher = PLACED.matcher(String.valueOf(cause.getMessage()));
            placed = matcher.find() ? matcher : placed;
            innermost = cause;
        }
        String message = causeIn(innermost);
        if (placed != null) {
            int line = Integer.parseInt(placed.group(placed.group(2) != null ? 2 : 3));
            if (message.contains(placed.group(4))) {
                message = AT_LINES.matcher(placed.group(4)).replaceFirst("");
            }
            if (message.startsWith("PARFOR loop dependency")) {
                return at(Trail.lastParfor(), message);
            }
            if (line > 0) {
                return new Mistake(sources.number(placed.group(1)), line, message);
            }
        }
        Matcher lines = AT_LINES.matcher(message);
        if (lines.find()) {
            int line = Integer.parseInt(lines.group(1));
            return new Mistake(sources.number(Origins.fileAt(line)), line, lines.replaceFirst(""));
        }
        return lastSeen == null ? new Mistake(message) : at(lastSeen, message);
    }

    private Mistake at(Object node, String message) {
        return new Mistake(sources.number(call(node, "getFilename")), number(node, "getBeginLine"),
                message);
    }

    /** Java's own exceptions speak of SystemDS's code, not of the script. */
    private static String causeIn(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return "SystemDS's compiler ran out of stack: a function calls itself with no "
                    + "condition, or an expression is nested too deeply";
        }
        if (thrown instanceof NumberFormatException) {
            return "SystemDS needs a number here, written as a constant: " + String.valueOf(
                    thrown.getMessage()).replace("For input string:", "it found");
        }
        boolean isTold = thrown.getMessage() != null && (thrown.getClass() == RuntimeException.class
                || thrown instanceof SecurityException
                || !thrown.getClass().getName().startsWith("java.lang."));
        return isTold ? thrown.getMessage() : "SystemDS's compiler fails here and does not say "
                + "why; an argument may be missing, misnamed or of the wrong type";
    }

    private Mistake withAdvice(Mistake mistake) {
        Matcher undefined = UNDEFINED.matcher(mistake.getMessage());
        boolean isUndefined = undefined.find();
        if (isUndefined && undefined.group(1).equals("null")) {
            return texts.writeOfCall().orElse(mistake);
        }
        if (!Launch.isCompile() || mistake.file != 0 || !isUndefined) {
            return mistake;
        }
        Set<String> free = new FreeVariables(texts.trees().get(0)).inputs;
        free.removeIf(name -> Trail.arguments().containsKey("$" + name)
                && !name.equals(undefined.group(1)));
        return !free.contains(undefined.group(1)) ? mistake : new Mistake(0, mistake.line,
                mistake.getMessage() + "; if MLContext or JMLC hands it in, add" + free.stream()
                        .map(name -> " --input " + name + "=ROWSxCOLS")
                        .collect(Collectors.joining()) + " (beside one, --arg gives a scalar)");
    }

    private void addIssue(Object issue, List<Mistake> found) {
        String message = call(issue, "getMessage");
        List<Mistake> inner = new ArrayList<>();
        for (Matcher nested = NESTED.matcher(message); nested.find();) {
            // A file that is sourced further down has a report of its own in place of a message.
            if (!nested.group(3).startsWith("-----")) {
                inner.add(new Mistake(Math.max(0, sources.number(nested.group(1))),
                        Long.parseLong(nested.group(2)), nested.group(3)));
            }
        }
        found.addAll(inner.isEmpty() ? List.of(new Mistake(0, number(issue, "getLine"), message))
                : inner);
    }
}
