package explain;

import static explain.Reflect.call;
import static explain.Reflect.is;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import org.apache.sysds.parser.DataExpression;
import org.apache.sysds.parser.Expression;

/** A read() that takes its metadata from Inputs, where SystemDS's would ask a file system. */
final class SizedRead extends DataExpression {
    private final Inputs inputs;
    private boolean described;

    private SizedRead(Object read, Inputs inputs) {
        this.inputs = inputs;
        Reflect.set(this, "_opcode", call(read, "getOpCode"));
        Reflect.set(this, "_varParams", call(read, "getVarParams"));
        call(this, "setParseInfo", read);
        call(this, "setCheckMetadata", false);
    }

    /** The copy for a function that is inlined. */
    @Override
    public Expression rewriteExpression(String prefix) {
        return new SizedRead(super.rewriteExpression(prefix), inputs);
    }

    /** Only now are the constants known that a path may be made of. */
    @Override
    public void validateExpression(HashMap<String, ?> variables, HashMap<String, ?> constants,
            boolean conditional) {
        if (!described) {
            Map<String, Object> parameters = call(this, "getVarParams");
            for (Object value : parameters.values()) {
                call(value, "validateExpression", variables, constants, conditional);
            }
            call(this, "performConstantPropagationReadWrite", constants);
            inputs.describe(this, call(this, "getInputFileName", constants, conditional),
                    constants, conditional);
            described = true;
        }
        Inputs.avoidOpening(this);
        super.validateExpression(variables, constants, conditional);
    }

    /** The syntax tree has no visitor, so this follows every field of its classes. */
    static void replaceReads(Object syntax, Inputs inputs) {
        replaced(syntax, inputs, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    @SuppressWarnings("unchecked")
    private static Object replaced(Object node, Inputs inputs, Set<Object> seen) {
        if (node instanceof DataExpression && !(node instanceof SizedRead)
                && call(node, "getOpCode").toString().equals("READ")) {
            return new SizedRead(node, inputs);
        }
        if (node == null || node instanceof String || node instanceof Enum || !seen.add(node)) {
            return node;
        }
        if (node instanceof List || node instanceof Object[]) {
            List<Object> items = node instanceof List ? (List<Object>) node
                    : Arrays.asList((Object[]) node);
            for (int at = 0; at < items.size(); at++) {
                Object item = replaced(items.get(at), inputs, seen);
                if (item != items.get(at)) {
                    items.set(at, item);
                }
            }
        } else if (node instanceof HashMap) {
            ((Map<Object, Object>) node).replaceAll((key, item) -> replaced(item, inputs, seen));
        } else if (!is(node, "parser.ConstIdentifier")) {
            replaceFields(node, inputs, seen);
        }
        return node;
    }

    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive() && field.trySetAccessible())
                    .toArray(Field[]::new);
        }
    };

    private static void replaceFields(Object node, Inputs inputs, Set<Object> seen) {
        Class<?> type = node.getClass();
        for (; type.getName().startsWith("org.apache.sysds.parser."); type = type.getSuperclass()) {
            for (Field field : FIELDS.get(type)) {
                try {
                    Object value = field.get(node);
                    Object other = replaced(value, inputs, seen);
                    if (other != value) {
                        field.set(node, other);
                    }
                } catch (IllegalAccessException refused) {
                    throw new Reflect.Unsupported(refused.toString());
                }
            }
        }
    }
}
