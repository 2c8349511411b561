package explain;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One compilation, as src/session/compile.c asks for it: NUL-terminated keys and values. */
final class Job {
    private final Map<String, List<String>> values = new HashMap<>();

    /** Reads up to an empty key. */
    Job(InputStream in) throws IOException {
        for (String key = field(in); !key.isEmpty(); key = field(in)) {
            values.computeIfAbsent(key, absent -> new ArrayList<>()).add(field(in));
        }
    }

    List<String> all(String key) {
        return values.getOrDefault(key, List.of());
    }

    String text(String key) {
        return all(key).isEmpty() ? null : all(key).get(0);
    }

    long number(String key) {
        return Long.parseLong(text(key));
    }

    /** Repeated keys whose values go together by position; the last of a name counts. */
    Map<String, String> pairs(String nameKey, String valueKey) {
        Map<String, String> pairs = new HashMap<>();
        for (int at = 0; at < all(nameKey).size(); at++) {
            pairs.put(all(nameKey).get(at), all(valueKey).get(at));
        }
        return pairs;
    }

    private static String field(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int unit = in.read(); unit != 0; unit = in.read()) {
            if (unit < 0) {
                throw new EOFException();
            }
            bytes.write(unit);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }
}
