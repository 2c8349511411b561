package explain.run;

/** The shape of a matrix or frame, and its bytes in the driver. A negative figure is unknown. */
final class Size {
    final long rows;
    final long cols;
    final long nonzeros;
    final long bytes;
    final boolean frame;

    Size(long rows, long cols, long nonzeros, long bytes, boolean frame) {
        this.rows = rows;
        this.cols = cols;
        this.nonzeros = nonzeros;
        this.bytes = bytes;
        this.frame = frame;
    }

    private double cells() {
        return rows < 0 || cols < 0 ? -1 : (double) rows * cols;
    }

    boolean exceeds(Size other) {
        if (cells() != other.cells()) {
            return cells() > other.cells();
        }
        return bytes != other.bytes ? bytes > other.bytes : nonzeros > other.nonzeros;
    }
}
