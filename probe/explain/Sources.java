package explain;

import static explain.Entries.word;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The files of one program, numbered from 0 (the script), by the names that SystemDS uses. */
public final class Sources {
    static final long MAX_BYTES = 16 << 20;

    private static final class Source {
        private int number;
        private String kind;
        private String path;
        private List<String> lines;
    }

    private final Map<String, Source> files = new LinkedHashMap<>();
    private final Statements statements = new Statements(this);
    private final File folder;
    private String copy;
    private String original;

    public Sources(String name, String text) {
        folder = new File(name).getParentFile();
        add(name, "script", name, text);
    }

    /** The script lies in a copy of a folder, whose files then come first. Null for neither. */
    void preferCopy(String copyFolder, String originalFolder) {
        copy = copyFolder;
        original = originalFolder;
    }

    private File findInCopy(String name) {
        Path here = Path.of("").toAbsolutePath();
        for (Path wanted : List.of(Path.of(name), Path.of("scripts").resolve(name))) {
            Path whole = here.resolve(wanted).normalize();
            Path own = Path.of(copy).resolve(
                    whole.startsWith(original) ? Path.of(original).relativize(whole) : wanted);
            if (!Files.exists(own)) {
                own = Path.of(copy).resolve(wanted);
            }
            if (Files.exists(own)) {
                return (own.startsWith(here) ? here.relativize(own) : own).toFile();
            }
        }
        return null;
    }

    /** Where SystemDS looks, which is the current folder, and else beside the script. */
    File find(String name) {
        File own = copy == null ? null : findInCopy(name);
        if (own != null) {
            return own;
        }
        File given = new File(name);
        File beside = new File(folder, name);
        return given.exists() || given.isAbsolute() || !beside.exists() ? given : beside;
    }

    static void requireRegular(File file) throws IOException {
        if (!file.isFile() || file.length() > MAX_BYTES) {
            throw new IOException("it is not a regular file of at most 16 MB");
        }
    }

    static String readText(File file) throws IOException {
        requireRegular(file);
        return new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
    }

    /** The text as SystemDS's own reader would hand it to the parser. */
    String text(String name) {
        return String.join("\n", load(name).lines) + "\n";
    }

    /**
     * The parser asks this map for a sourced file before it opens one, here or on a cluster.
     * Unless `isOnlySource`, it may go on to do so.
     */
    void serveParser(boolean isOnlySource) {
        Reflect.<ThreadLocal<Map<String, String>>>get(
                Reflect.type("parser.dml.DmlSyntacticValidator"), "_tScripts").set(new HashMap<>() {
                    @Override
                    public String get(Object name) {
                        try {
                            return text((String) name);
                        } catch (Mistake unreadable) {
                            if (!isOnlySource && isElsewhere((String) name)) {
                                return null;
                            }
                            throw (RuntimeException) Reflect.create(
                                    Reflect.type("parser.ParseException"), unreadable.getMessage());
                        }
                    }
                });
    }

    /** Whether SystemDS can read a file that load() refuses. */
    private static boolean isElsewhere(String name) {
        return name.contains(":") || new File(name).exists() || new File("scripts", name).exists();
    }

    boolean isBuiltin(String name) {
        return load(name).kind.equals("builtin");
    }

    public Statements statements() {
        return statements;
    }

    /** -1 where there is no name or no such file. */
    public int number(String name) {
        try {
            return name == null || name.isEmpty() ? -1 : load(name).number;
        } catch (Mistake unreadable) {
            return -1;
        }
    }

    List<String> names() {
        return List.copyOf(files.keySet());
    }

    void print(Entries out) {
        for (Source source : files.values()) {
            out.add("file", word(source.kind), source.path);
            for (String line : source.lines) {
                out.add("line", line);
            }
        }
    }

    private Source load(String name) {
        if (files.containsKey(name)) {
            return files.get(name);
        }
        if (name.contains("://")) {
            throw new Mistake("cannot source " + name.replaceFirst("^\\./", "")
                    + ": only local files are read");
        }
        String path = new File(name).toPath().normalize().toString();
        try {
            // SystemDS's own order. It never looks beside the script, so that comes last.
            File nested = new File("scripts", name);
            boolean isHere = new File(name).exists() || copy != null && findInCopy(name) != null;
            Source packed = isHere || nested.exists() ? null : loadPacked(name, path);
            if (packed != null) {
                return packed;
            }
            File file = find(!isHere && nested.exists() ? nested.getPath() : name);
            if (!file.exists()) {
                throw new IOException("there is no such file here, under scripts/ or beside the "
                        + "script");
            }
            // The text ends up in reports, so a script must not pull in any file it likes.
            if (!file.getCanonicalPath().toLowerCase(java.util.Locale.ROOT).endsWith(".dml")) {
                throw new IOException("only .dml files can be sourced");
            }
            return add(name, path.startsWith("scripts/builtin/") ? "builtin" : "sourced",
                    file.toPath().normalize().toString(), readText(file));
        } catch (IOException problem) {
            throw new Mistake("cannot source " + path + ": " + problem.getMessage());
        }
    }

    private Source loadPacked(String name, String path) throws IOException {
        String resource = path.startsWith("scripts/") ? path : "scripts/" + path;
        try (InputStream in = Reflect.type("api.DMLScript").getResourceAsStream("/" + resource)) {
            return in == null || !resource.endsWith(".dml") ? null : add(name, "builtin", resource,
                    new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    private Source add(String name, String kind, String path, String text) {
        Source source = new Source();
        source.number = files.size();
        source.kind = kind;
        source.path = path;
        source.lines = text.substring(text.startsWith("\ufeff") ? 1 : 0).lines()
                .collect(Collectors.toList());
        files.put(name, source);
        return source;
    }
}
