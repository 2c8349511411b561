package explain;

import java.util.HashMap;
import java.util.Map;

/** Numbers a program's statements as its text first needs them. */
public final class Statements {
    private final Sources sources;
    private final Map<Statement, Integer> numbers = new HashMap<>();

    Statements(Sources sources) {
        this.sources = sources;
    }

    /** Prints it, after its callers, if it is new. */
    int number(Statement statement, Entries out) {
        if (statement != null && !numbers.containsKey(statement)) {
            int caller = number(statement.caller, out);
            Object result = Origins.resultOf(statement);
            // A script that came as a string has no name.
            out.add("statement", statement.file == null ? 0 : sources.number(statement.file),
                    statement.first, statement.last, caller,
                    result == null ? -1 : Reflect.number(result, "getDim1"),
                    result == null ? -1 : Reflect.number(result, "getDim2"));
            numbers.put(statement, numbers.size());
        }
        return numbers.getOrDefault(statement, -1);
    }

    /** What an instruction with that last column is part of, and whose result it makes. */
    public void printMeasured(int lastColumn, Entries out) {
        Origin origin = Origin.numbered(lastColumn);
        if (origin == null || !numbers.containsKey(origin.statement)) {
            return;
        }
        out.add("of", numbers.get(origin.statement));
        origin.assigns.keySet().stream().filter(numbers::containsKey)
            .forEach(statement -> out.add("assigns", numbers.get(statement)));
    }
}
