package explain;

/** Something wrong with the script that the probe, and not SystemDS, noticed. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mistake(String message) {
        super(message);
    }
}
