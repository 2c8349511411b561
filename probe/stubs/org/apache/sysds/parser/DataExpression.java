package org.apache.sysds.parser;

import java.util.HashMap;

/** The signatures that SizedRead overrides, so that it builds without SystemDS. Not in the jar. */
public abstract class DataExpression extends Expression {
    public native void validateExpression(HashMap<String, ?> variables,
            HashMap<String, ?> constants, boolean conditional);

    public native Expression rewriteExpression(String prefix);
}
