package explain;

import static explain.Entries.word;
import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What each file that the script reads is said to hold: by --input, metadata or a count. */
final class Inputs {
    private final Job job;
    private final Sources sources;
    private final Map<String, String> metadata;
    /** What explain found in the data, by the line and path of a read. */
    private final Map<String, String> counts;
    private final Map<String, String> origins;
    private final Map<String, String> given = new HashMap<>();
    private final Entries described = new Entries();

    Inputs(Job job, Sources sources) {
        this.job = job;
        this.sources = sources;
        metadata = job.pairs("input", "metadata");
        counts = job.pairs("counted", "counts");
        origins = job.pairs("counted", "origin");
        job.all("input").forEach(path -> given.put(plain(path), path));
    }

    void print(Entries out) {
        out.append(described);
    }

    /**
     * Adds to a read() the parameters that its .mtd file would. `path` is null if unknown. In a
     * `conditional` read SystemDS lets the file disagree with the script.
     */
    void describe(Object read, String path, Map<String, ?> constants, boolean conditional) {
        Map<String, Object> parameters = call(read, "getVarParams");
        Set<String> inScript = new HashSet<>(parameters.keySet());
        String name = path == null ? "" : path;
        String option = metadata.get(given.get(plain(name)));
        String origin = option != null ? "option" : "metadata";
        File file = sources.find(name + ".mtd");
        int line = (int) Reflect.number(read, "getBeginLine");
        boolean hasFile = file.exists() && !isTypedScalar(parameters);
        try {
            if (hasFile) {
                applyFile(read, file, conditional || option != null || isMarket(parameters));
            }
            if (option != null) {
                override(read, option);
            } else if (!hasFile) {
                origin = "script";
            }
        } catch (IOException | RuntimeException problem) {
            throw new Mistake(call(read, "printErrorLocation") + "cannot use "
                    + file.toPath().normalize() + ": "
                    + String.valueOf(problem.getMessage()).replaceFirst("(?s)^.*ERROR:.* -- ", ""));
        }
        if (dataType(parameters).equals("scalar")) {
            // SystemDS checks that a scalar has no format before it reads the metadata.
            parameters.keySet().removeIf(key -> !inScript.contains(key) && !key.endsWith("_type"));
        }
        String counted = line + " " + name;
        if (counts.containsKey(counted)) {
            apply(read, counts.get(counted));
            origin = origins.get(counted).isEmpty() ? origin : origins.get(counted);
        } else if (!isScalarOrList(parameters) && !isSized(parameters) && option == null) {
            origin = hasFile ? origin : "none";
        }
        described.add("data", name, word(origin),
                origin.equals("metadata") ? file.toPath().normalize() : given.get(plain(name)),
                sources.number(call(read, "getFilename")), line);
        if (!isScalarOrList(parameters)) {
            Layout.print(sources.find(name), parameters, constants, described);
            if (option != null && !hasFile && !parameters.containsKey("format")) {
                set(read, "format", "binary");
            }
            complete(read, parameters);
        }
    }

    private static String plain(String path) {
        return path.contains("://") ? path : new File(path).toPath().normalize().toString();
    }

    /** What the user says now wins over the script and the metadata. The rest of those stays. */
    private static void override(Object read, String pairs) {
        Map<String, Object> parameters = call(read, "getVarParams");
        double cells = count(parameters, "rows") * count(parameters, "cols");
        double density = count(parameters, "nnz") / cells;
        parameters.remove("nnz");
        if (pairs.contains("format=") || pairs.contains("data_type=")) {
            parameters.keySet().removeAll(List.of("rows_in_block", "cols_in_block"));
        }
        apply(read, pairs);
        cells = count(parameters, "rows") * count(parameters, "cols");
        if (dataType(parameters).equals("matrix") && !parameters.containsKey("nnz")) {
            set(read, "nnz", Double.isNaN(cells) ? "-1"
                    : Long.toString(Math.round(cells * (density <= 1 ? density : 1))));
        }
    }

    /** NaN if unknown. */
    static double count(Map<String, Object> parameters, String key) {
        String count = String.valueOf(parameters.get(key));
        return count.matches("\\d{1,18}") ? Long.parseLong(count) : Double.NaN;
    }

    private static void apply(Object read, String pairs) {
        for (String pair : pairs.split(" ")) {
            String[] parts = pair.split("=");
            set(read, parts[0], parts[1]);
        }
    }

    private static void applyFile(Object read, File file, boolean mayDisagree)
            throws IOException {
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
        call(parsed, "parseMetaDataFileParameters", file.getPath(), mayDisagree,
                call(read, "getVarParams"));
    }

    static String dataType(Map<String, Object> parameters) {
        return parameters.getOrDefault("data_type", "matrix").toString().toLowerCase(Locale.ROOT);
    }

    private static boolean isScalarOrList(Map<String, Object> parameters) {
        return List.of("scalar", "list").contains(dataType(parameters));
    }

    /** SystemDS reads no metadata for one. */
    private static boolean isTypedScalar(Map<String, Object> parameters) {
        return dataType(parameters).equals("scalar") && parameters.containsKey("value_type");
    }

    private static boolean isSized(Map<String, Object> parameters) {
        return parameters.containsKey("rows") && parameters.containsKey("cols");
    }

    private static boolean isMarket(Map<String, Object> parameters) {
        return String.valueOf(parameters.get("format")).equalsIgnoreCase("mm");
    }

    /** SystemDS would open a Matrix Market file; text cells are planned alike. */
    static void avoidOpening(Object read) {
        if (isMarket(call(read, "getVarParams"))) {
            set(read, "format", "text");
        }
    }

    /** Fills in what nobody stated, and scales. */
    private void complete(Object read, Map<String, Object> parameters) {
        String format = parameters.getOrDefault("format", "text").toString();
        set(read, "format", format);
        boolean blocked = List.of("binary", "compressed").contains(format.toLowerCase(Locale.ROOT))
                && dataType(parameters).equals("matrix");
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
            double scaled = count(parameters, key) * Double.parseDouble(job.text("scale"));
            if (!Double.isNaN(scaled)) {
                set(read, key, Long.toString(Math.round(scaled)));
            }
        }
    }

    private static void set(Object read, String key, String value) {
        call(read, "addVarParam", key, value.matches("-?\\d{1,18}")
                ? create(type("parser.IntIdentifier"), Long.valueOf(value), read)
                : create(type("parser.StringIdentifier"), value, read));
    }
}
