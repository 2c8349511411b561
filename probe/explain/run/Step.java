package explain.run;

import java.util.List;

/** One of SystemDS's block or instruction objects, described once for all the times it runs. */
final class Step {
    final Object subject;
    /** Where it counts; null for bookkeeping, whose time stays with what ran before. */
    Node node;
    /** The variable of a read, or the matrix or frame that an operation writes; else null. */
    String variable;
    /** All the variables that a call gives a value. */
    List<Object> results = List.of();
    boolean computes;

    Step(Object subject) {
        this.subject = subject;
    }
}
