package explain.run;

import java.util.concurrent.locks.LockSupport;

/**
 * A clock that costs one load. Reading the real one takes nearly as long as adding two scalars, so
 * hot scalar code is sampled: whatever runs at a tick gets that tick's time.
 */
final class Clock {
    private static final long TICK_NANOS = 4_000_000;
    /** Not volatile, which would slow its readers: they call SystemDS between any two reads. */
    private static long coarse = System.nanoTime();

    static {
        Thread ticker = new Thread(Clock::tick, "explain-clock");
        ticker.setDaemon(true);
        ticker.start();
    }

    private Clock() {
    }

    static long coarse() {
        return coarse;
    }

    private static void tick() {
        while (true) {
            LockSupport.parkNanos(TICK_NANOS);
            coarse = System.nanoTime();
        }
    }
}
