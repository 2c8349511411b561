package explain.run;

import java.util.Objects;

/** A stretch of a script. Line 0 is unknown. */
final class Location {
    static final Location NOWHERE = new Location(null, 0, 0, 0, 0);

    final String file;
    final int line;
    final int lastLine;
    /** Of an instruction, the number of its origin: see explain.Origin. */
    final int lastColumn;
    private final int column;

    Location(String file, int line, int lastLine, int column, int lastColumn) {
        this.file = file;
        this.line = Math.max(0, line);
        this.lastLine = Math.max(this.line, lastLine);
        this.column = column;
        this.lastColumn = lastColumn;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Location)) {
            return false;
        }
        Location that = (Location) other;
        return line == that.line && lastLine == that.lastLine && column == that.column
            && lastColumn == that.lastColumn && Objects.equals(file, that.file);
    }

    @Override
    public int hashCode() {
        return Objects.hash(line, column, lastColumn);
    }
}
