package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A node of a file's parse tree, which exists even where SystemDS can make no program of it. */
final class Syntax {
    static final String ANTLR = "org.antlr.v4.runtime.";
    static final String FUNCTION = "InternalFunctionDefExpression";

    /** The alternative of SystemDS's grammar, such as "IfStatement". */
    final String kind;
    final Syntax parent;
    final List<Syntax> children = new ArrayList<>();
    final Object context;

    private Syntax(Object context, Syntax parent) {
        this.context = context;
        this.parent = parent;
        String name = context.getClass().getSimpleName();
        kind = name.substring(0, name.length() - "Context".length());
        for (Object child : Reflect.<List<Object>>call(context, "getRuleContexts",
                type("parser.dml.DmlParser$ProgramrootContext").getSuperclass())) {
            children.add(new Syntax(child, this));
        }
    }

    /** The listener hears of what the grammar does not allow. */
    static Syntax parse(String text, Object listener) {
        Object lexer = create(type("parser.dml.DmlLexer"),
                Reflect.<Object>call(Reflect.anyType(ANTLR + "CharStreams"), "fromString", text));
        Object parser = create(type("parser.dml.DmlParser"),
                create(Reflect.anyType(ANTLR + "CommonTokenStream"), lexer));
        call(lexer, "removeErrorListeners");
        call(parser, "removeErrorListeners");
        call(parser, "addErrorListener", listener);
        return new Syntax(call(parser, "programroot"), null);
    }

    boolean is(String... kinds) {
        return List.of(kinds).contains(kind);
    }

    boolean isVariable() {
        return is("SimpleDataIdentifierExpression", "IndexedExpression");
    }

    boolean isCall() {
        return is("BuiltinFunctionExpression", "FunctionCallAssignmentStatement",
                "FunctionCallMultiAssignmentStatement");
    }

    int line() {
        return (int) Reflect.number(call(context, "getStart"), "getLine");
    }

    /** The first token, which is the name of a variable or an argument. */
    String first() {
        return call(Reflect.<Object>call(context, "getStart"), "getText");
    }

    /** The token that the grammar labels so, or "". */
    String token(String label) {
        Object token = Reflect.get(context, label);
        return token == null ? "" : call(token, "getText");
    }

    List<Syntax> childrenOf(String childKind) {
        return children.stream().filter(child -> child.is(childKind)).collect(Collectors.toList());
    }

    /** This node and all below it, in the order of the text. */
    List<Syntax> all() {
        List<Syntax> nodes = new ArrayList<>();
        addAll(nodes);
        return nodes;
    }

    private void addAll(List<Syntax> nodes) {
        nodes.add(this);
        children.forEach(child -> child.addAll(nodes));
    }

    /** The function around it, else the root. */
    Syntax scope() {
        Syntax node = this;
        while (node.parent != null && !node.is(FUNCTION)) {
            node = node.parent;
        }
        return node;
    }
}
