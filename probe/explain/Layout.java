package explain;

import static explain.Reflect.is;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How a read() takes its file, for explain to count the file alike. */
final class Layout {
    private final Map<String, Object> parameters;
    private final Map<String, ?> constants;
    private boolean isKnown = true;

    private Layout(Map<String, Object> parameters, Map<String, ?> constants) {
        this.parameters = parameters;
        this.constants = constants;
    }

    static void print(File file, Map<String, Object> parameters, Map<String, ?> constants,
            Entries out) {
        Layout layout = new Layout(parameters, constants);
        String format = layout.text("format", "").toLowerCase(Locale.ROOT);
        String separator = layout.text("sep", ",");
        String indexSeparator = layout.text("indSep", ":");
        String missing = layout.text("naStrings", "").replace('\u00b7', '\n');
        boolean hasHeader = layout.text("header", "").equalsIgnoreCase("true");
        boolean fillsIn = !layout.text("default", "0").matches("0(\\.0)?");
        out.add("layout", file.toPath().normalize(), format, layout.isKnown ? separator : "",
                indexSeparator, missing, layout.text("schema", ""), hasHeader ? 1 : 0,
                Inputs.dataType(parameters).equals("frame") ? 1 : 0, fillsIn ? 1 : 0,
                layout.count("rows"), layout.count("cols"), layout.count("nnz"));
    }

    private double count(String key) {
        double count = Inputs.count(parameters, key);
        return Double.isNaN(count) ? -1 : count;
    }

    private String text(String key, String absent) {
        return parameters.containsKey(key) ? textOf(parameters.get(key)) : absent;
    }

    private String textOf(Object expression) {
        if (is(expression, "parser.ExpressionList")) {
            return Reflect.<List<Object>>call(expression, "getValue").stream().map(this::textOf)
                    .collect(Collectors.joining("\n"));
        }
        Object value = is(expression, "parser.ConstIdentifier") ? expression
                : constants.get(expression.toString());
        isKnown &= value != null;
        return value == null ? "" : value.toString();
    }
}
