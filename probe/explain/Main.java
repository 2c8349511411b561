package explain;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Compiles the jobs on standard input, and answers each with its text and a NUL. */
public final class Main {
    /** SystemDS's compiler recurses along every chain of operations. */
    private static final long STACK_BYTES = 512L << 20;

    private Main() {
    }

    public static void main(String[] arguments) {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.setOut(System.err);
        Sandbox.enter();
        BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
        new Thread(null, () -> serve(jobs, out), "compiler", STACK_BYTES).start();
        try {
            while (true) {
                jobs.add(new Job(System.in));
            }
        } catch (IOException closed) {
            // However explain ended, and whatever the compiler is doing.
            Runtime.getRuntime().halt(0);
        }
    }

    private static void serve(BlockingQueue<Job> jobs, OutputStream out) {
        try {
            while (true) {
                String text = new Compilation(jobs.take()).text();
                out.write((text.replace('\0', '\ufffd') + '\0').getBytes(StandardCharsets.UTF_8));
            }
        } catch (Reflect.Unsupported | LinkageError lacking) {
            System.err.println("probe: this is not SystemDS 3.3 or 3.4 with Spark 3.5: " + lacking);
        } catch (IOException | InterruptedException | RuntimeException | Error failure) {
            System.err.println("probe: " + failure);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
