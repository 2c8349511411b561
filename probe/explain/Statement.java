package explain;

import java.util.Objects;

/** The lines of a statement, and the call that this copy of it was inlined at. */
final class Statement {
    final String file;
    final int first;
    final int last;
    /** Null where it stands as it was written. */
    final Statement caller;

    Statement(String file, int first, int last, Statement caller) {
        this.file = file;
        this.first = first;
        this.last = Math.max(first, last);
        this.caller = caller;
    }

    /** The same once its whole function is inlined at that call. */
    Statement under(Statement call) {
        return new Statement(file, first, last, caller == null ? call : caller.under(call));
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Statement)) {
            return false;
        }
        Statement that = (Statement) other;
        return first == that.first && last == that.last && Objects.equals(file, that.file)
            && Objects.equals(caller, that.caller);
    }

    @Override
    public int hashCode() {
        return Objects.hash(file, first, caller);
    }
}
