package explain;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The statement that a hop comes from, and the variables that it gives a value. Its number stands
 * in place of the hop's last column: SystemDS copies that into every clone, lop and instruction,
 * also when it recompiles, and nothing but the message of an assert() shows it.
 */
final class Origin {
    /** SystemDS's own columns are -1 or more. */
    private static final int FIRST_NUMBER = -2;
    private static final List<Origin> ALL = new ArrayList<>();
    private static final Map<Origin, Integer> NUMBERS = new HashMap<>();
    private static final Field COLUMN = Reflect.field(Reflect.type("hops.Hop"), "_endColumn");

    final Statement statement;
    /** Names by statement, from the innermost; a call's are joined by commas. */
    final Map<Statement, String> assigns;
    /** A rewrite made the hop, and copied the place of some input. */
    final boolean isBorrowed;
    /** As SystemDS had it; it tells the expressions of a statement apart. */
    private final int lastColumn;

    Origin(Statement statement, Map<Statement, String> assigns, int lastColumn,
           boolean isBorrowed) {
        this.statement = statement;
        this.assigns = assigns;
        this.lastColumn = lastColumn;
        this.isBorrowed = isBorrowed;
    }

    /** Null for a column that stands for none. */
    static synchronized Origin numbered(int column) {
        return column > FIRST_NUMBER ? null : ALL.get(FIRST_NUMBER - column);
    }

    static Origin of(Object hop) {
        try {
            return numbered(COLUMN.getInt(hop));
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    void giveTo(Object hop) {
        try {
            COLUMN.setInt(hop, numberOf(this));
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    private static synchronized int numberOf(Origin origin) {
        return NUMBERS.computeIfAbsent(origin, key -> {
            ALL.add(key);
            return FIRST_NUMBER + 1 - ALL.size();
        });
    }

    Origin assigning(Map<Statement, String> more) {
        Map<Statement, String> all = new LinkedHashMap<>(assigns);
        more.forEach(all::putIfAbsent);
        return new Origin(statement, all, lastColumn, isBorrowed);
    }

    /** For another step of the same statement. */
    Origin step(boolean borrows) {
        return new Origin(statement, Map.of(), lastColumn, borrows);
    }

    Origin under(Statement call) {
        Map<Statement, String> moved = new LinkedHashMap<>();
        assigns.forEach((own, name) -> moved.put(own.under(call), name));
        return new Origin(statement.under(call), moved, lastColumn, isBorrowed);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Origin)) {
            return false;
        }
        Origin that = (Origin) other;
        return lastColumn == that.lastColumn && isBorrowed == that.isBorrowed
            && statement.equals(that.statement) && assigns.equals(that.assigns);
    }

    @Override
    public int hashCode() {
        return Objects.hash(statement, assigns.size(), lastColumn);
    }
}
