package explain.run;

import static explain.Reflect.call;
import static explain.Reflect.type;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Keeps evicted matrices and scratch files from other users. SystemDS puts them into public
 * folders, and leaves them there when it is stopped. The other end is src/session/private_folder.c.
 */
final class PrivateFiles {
    /** Null unless explain started this JVM, and will clean up after it. */
    private static final String FOLDER = System.getProperty("explain.folder");
    private static final String EVICTED = "sysds.localtmpdir";
    private static final String SCRATCH = "sysds.scratch";

    private static boolean moved;
    private static boolean closed;

    private PrivateFiles() {
    }

    /** Once the configuration is read. A disk that it chose stays, since that shapes the times. */
    static synchronized void moveDefault() {
        if (FOLDER == null || moved) {
            return;
        }
        moved = true;
        Object config = call(type("conf.ConfigurationManager"), "getDMLConfig");
        if (setting(EVICTED).equals(call(type("conf.DMLConfig"), "getDefaultTextValue", EVICTED))) {
            // Without a file behind it, a configuration would parse the value as XML.
            call(config, "setTextValue", EVICTED, "-");
            call(config, "setTextValue", EVICTED, FOLDER);
        }
    }

    /** Once SystemDS has made its folders anew, and before it writes into them. */
    static synchronized void close() {
        if (FOLDER == null || closed) {
            return;
        }
        closed = true;
        String own = "_p" + call(type("api.DMLScript"), "getUUID");
        for (String key : new String[] {EVICTED, SCRATCH}) {
            String root = setting(key).replaceFirst("^file:", "");
            if (root.contains(":/")) {
                continue; // on a cluster's file system
            }
            try {
                Path folder = Path.of(root, own).toAbsolutePath();
                Files.createSymbolicLink(Path.of(FOLDER, "also-" + key), folder);
                if (folder.getParent().toFile().canWrite()) {
                    Files.setPosixFilePermissions(Files.createDirectories(folder),
                        PosixFilePermissions.fromString("rwx------"));
                }
            } catch (IOException problem) {
                throw new UncheckedIOException(problem);
            }
        }
    }

    private static String setting(String key) {
        Object config = call(type("conf.ConfigurationManager"), "getDMLConfig");
        return call(config, "getTextValue", key);
    }
}
