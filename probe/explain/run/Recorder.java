package explain.run;

import explain.PlanText;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps the record's file up to date: every second, at a program's end and when the JVM is told to
 * stop. Even a killed run so leaves all but its last moments. Each further program is appended.
 */
final class Recorder {
    private static final long SAVE_EVERY_MILLIS = 1000;
    /** Saving takes at most one part in this many of the time. */
    private static final long SAVING_SHARE = 200;

    private final Path path;
    private RandomAccessFile file;
    private Run run;
    private RecordText text;
    /** Where the present run's measurements start in the file. */
    private long offset;
    private boolean changed;
    private long savedAt;
    private boolean closed;
    private boolean saidBusy;

    Recorder(Path path) {
        this.path = path;
    }

    /** Null if the run is not measured. `script` is its name and text, where they are known. */
    synchronized Track start(Object program, String[] script) {
        if (closed || run != null && run.isRunning()) {
            if (!closed && !saidBusy) {
                Agent.decline("it measures one program at a time, and another is running");
            }
            saidBusy = true;
            return null;
        }
        try {
            if (run == null || run.program != program) {
                begin(program, script);
            }
        } catch (IOException problem) {
            refuse(problem);
            return null;
        }
        changed = true;
        return run.execute();
    }

    /** Until a program runs, the file tells why the script did not compile. */
    synchronized void mistake(Throwable thrown, String[] script) {
        // Once the file is open, what fails is the probe's own question to the recompiler.
        if (closed || file != null) {
            return;
        }
        try {
            Files.writeString(path, PlanText.ofMistake(thrown, RecordText.sourcesOf(script)));
        } catch (IOException problem) {
            refuse(problem);
        }
    }

    private void begin(Object program, String[] script) throws IOException {
        if (file == null) {
            open();
        }
        save(null);
        text = new RecordText(program, script);
        run = new Run(this, program);
        file.seek(file.length());
        file.write(text.plan().getBytes(StandardCharsets.UTF_8));
        offset = file.length();
        changed = true;
        save("running");
        savedAt = 0;
    }

    private void open() throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        file.setLength(0);
        Thread saver = new Thread(this::keepSaving, "explain-recorder");
        saver.setDaemon(true);
        saver.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close("interrupted")));
    }

    private void keepSaving() {
        try {
            for (long pause = SAVE_EVERY_MILLIS;;) {
                Thread.sleep(pause);
                long before = System.nanoTime();
                try {
                    save(null);
                } catch (RuntimeException | OutOfMemoryError passing) {
                    continue; // it read a thread in mid-step, or the job needs the memory
                }
                pause = Math.max(SAVE_EVERY_MILLIS,
                    (System.nanoTime() - before) / 1_000_000 * SAVING_SHARE);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** A prepared script may run thousands of times a second; the saver catches up with it. */
    synchronized void finish() {
        changed = true;
        if (System.currentTimeMillis() - savedAt >= SAVE_EVERY_MILLIS) {
            save(null);
            savedAt = System.currentTimeMillis();
        }
    }

    void abandon() {
        try {
            close("abandoned");
        } catch (RuntimeException | VirtualMachineError again) {
            closed = true; // the file keeps the last state that was saved
        }
    }

    private synchronized void close(String stateIfRunning) {
        save(run != null && run.isRunning() ? stateIfRunning : null);
        closed = true;
    }

    /** `state` is null for what the run itself says. */
    private synchronized void save(String state) {
        if (closed || run == null || !changed) {
            return;
        }
        changed = run.isRunning();
        String own = changed ? "running" : run.hasFailed() ? "failed" : "finished";
        byte[] bytes = text.measured(run, state == null ? own : state)
            .getBytes(StandardCharsets.US_ASCII);
        try {
            file.seek(offset);
            file.write(bytes);
            file.setLength(offset + bytes.length);
        } catch (IOException problem) {
            refuse(problem);
        }
    }

    private void refuse(IOException problem) {
        closed = true;
        Agent.decline("it cannot write " + path + " (" + problem.getMessage() + ")");
    }
}
