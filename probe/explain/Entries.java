package explain;

/** Lines of words, integers and quoted strings, all in ASCII. docs/scripts.md has the form. */
public final class Entries {
    /** A field that is written without quotes. */
    private static final class Word {
        private final String text;

        Word(String text) {
            this.text = text;
        }
    }

    private final StringBuilder text = new StringBuilder();

    public static Object word(Object value) {
        return new Word(String.valueOf(value));
    }

    /** A number stands as it is, null is the empty string, and anything else is quoted. */
    public Entries add(String keyword, Object... fields) {
        text.append(keyword);
        for (Object field : fields) {
            text.append(' ');
            if (field instanceof Word) {
                text.append(((Word) field).text);
            } else if (field instanceof Number) {
                text.append(((Number) field).longValue());
            } else {
                quote(field == null ? "" : field.toString());
            }
        }
        text.append('\n');
        return this;
    }

    public void append(Entries more) {
        text.append(more.text);
    }

    /** Percent-encoding leaves nothing that a reader of logs could take for framing or damage. */
    private void quote(String value) {
        text.append('"');
        for (byte unit : value.getBytes(java.nio.charset.StandardCharsets.UTF_8)) {
            if (unit < ' ' || "\"%&\\`\177".indexOf(unit) >= 0) {
                text.append('%').append(Character.forDigit(unit >> 4 & 15, 16))
                        .append(Character.forDigit(unit & 15, 16));
            } else {
                text.append((char) unit);
            }
        }
        text.append('"');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
