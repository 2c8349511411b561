package explain;

/** Something wrong with a script. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** By its number, or -1 if unknown. */
    final int file;
    /** 0 if unknown. */
    final long line;

    Mistake(String message) {
        this(0, 0, message);
    }

    Mistake(int file, long line, String message) {
        super(message);
        this.file = file;
        this.line = line;
    }
}
