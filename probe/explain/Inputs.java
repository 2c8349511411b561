package explain;

import static explain.Records.word;
import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What each file that the script reads is said to hold: by --input, or by a local file. */
final class Inputs {
    private final Job job;
    private final Sources sources;
    private final Map<String, String> metadata;
    private final Map<String, String> given = new HashMap<>();
    private final Records described = new Records();

    Inputs(Job job, Sources sources) {
        this.job = job;
        this.sources = sources;
        metadata = job.pairs("input", "metadata");
        job.all("input").forEach(path -> given.put(plain(path), path));
    }

    void print(Records out) {
        out.append(described);
    }

    /** Adds to a read() the parameters that its .mtd file would. `path` is null if unknown. */
    void describe(Object read, String path) {
        Map<String, Object> parameters = call(read, "getVarParams");
        String name = path == null ? "" : path;
        String origin = "script";
        File file = sources.find(name + ".mtd");
        try {
            if (given.containsKey(plain(name))) {
                origin = "option";
                apply(read, metadata.get(given.get(plain(name))));
            } else if (file.exists()) {
                origin = "metadata";
                applyFile(read, file);
            } else if (applyMarketHeader(read, sources.find(name))) {
                origin = "metadata";
                file = sources.find(name);
            }
        } catch (IOException | RuntimeException problem) {
            throw new Mistake(call(read, "printErrorLocation") + "cannot use "
                    + file.toPath().normalize() + ": " + problem.getMessage());
        }
        if (!isScalarOrList(parameters) && !complete(read, parameters) && origin.equals("script")) {
            origin = "none";
        }
        described.add("data", name, word(origin),
                origin.equals("metadata") ? file.toPath().normalize() : given.get(plain(name)),
                sources.number(call(read, "getFilename")), Reflect.number(read, "getBeginLine"));
    }

    private static String plain(String path) {
        return path.contains("://") ? path : new File(path).toPath().normalize().toString();
    }

    /** What the user says now wins over what the script says. */
    private static void apply(Object read, String pairs) {
        for (String pair : pairs.split(" ")) {
            String[] parts = pair.split("=");
            set(read, parts[0], parts[1]);
        }
    }

    private static void applyFile(Object read, File file) throws IOException {
        // Spark writes a folder of parts in place of the file.
        File part = new File(file, "part-00000");
        String text = Sources.readText(part.exists() ? part : file).replace("\ufeff", "");
        Object parsed;
        try {
            parsed = create(type("runtime.meta.MetaDataAll"),
                    new BufferedReader(new StringReader(text)));
        } catch (RuntimeException unreadable) {
            throw new IOException("it is not the JSON of a metadata file", unreadable);
        }
        call(parsed, "parseMetaDataFileParameters", file.getPath(), true,
                call(read, "getVarParams"));
    }

    /** A Matrix Market file has its size in its first line after the comments. */
    private static boolean applyMarketHeader(Object read, File file) throws IOException {
        if (!file.isFile()) {
            return false;
        }
        String head;
        try (java.io.InputStream in = Files.newInputStream(file.toPath())) {
            head = new String(in.readNBytes(1 << 16), StandardCharsets.ISO_8859_1);
        }
        String[] size = head.lines().filter(line -> !line.startsWith("%")).findFirst().orElse("")
                .trim().split("\\s+");
        if (!head.startsWith("%%MatrixMarket") || size.length != 3) {
            return false;
        }
        long copies = head.lines().findFirst().orElse("").contains("symmetric") ? 2 : 1;
        apply(read, "format=mm rows=" + size[0] + " cols=" + size[1] + " nnz="
                + copies * Long.parseLong(size[2]));
        return true;
    }

    private static boolean isScalarOrList(Map<String, Object> parameters) {
        return List.of("scalar", "list").contains(String.valueOf(parameters.get("data_type")));
    }

    /** Fills in what nobody stated, and scales. Returns whether the size is stated. */
    private boolean complete(Object read, Map<String, Object> parameters) {
        boolean sized = parameters.containsKey("rows") && parameters.containsKey("cols");
        String format = String.valueOf(parameters.getOrDefault("format", "binary"));
        // SystemDS would open a Matrix Market file; text cells are planned alike.
        set(read, "format", format.equals("mm") ? "text" : format);
        boolean blocked = List.of("binary", "compressed").contains(format)
                && !String.valueOf(parameters.get("data_type")).equals("frame");
        if (blocked && !parameters.containsKey("rows_in_block")) {
            Object size = call(type("conf.ConfigurationManager"), "getBlocksize");
            apply(read, "rows_in_block=" + size + " cols_in_block=" + size);
        }
        for (String key : List.of("rows", "cols")) {
            if (!parameters.containsKey(key)) {
                set(read, key, "-1");
            }
        }
        for (String key : List.of("rows", "nnz")) {
            String count = String.valueOf(parameters.get(key));
            if (count.matches("\\d{1,18}")) {
                double scale = Double.parseDouble(job.text("scale"));
                set(read, key, Long.toString(Math.round(Long.parseLong(count) * scale)));
            }
        }
        return sized;
    }

    private static void set(Object read, String key, String value) {
        call(read, "addVarParam", key, value.matches("-?\\d{1,18}")
                ? create(type("parser.IntIdentifier"), Long.valueOf(value), read)
                : create(type("parser.StringIdentifier"), value, read));
    }
}
