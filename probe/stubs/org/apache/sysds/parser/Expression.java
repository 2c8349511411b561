package org.apache.sysds.parser;

/** Only a name for the compiler; see {@link DataExpression}. */
public abstract class Expression {
}
