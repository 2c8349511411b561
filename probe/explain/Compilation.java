package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The steps of DMLScript.execute() up to the plan, without those that touch a file system. */
final class Compilation {
    /** Counters that would otherwise go on from the script before, by class and field. */
    private static final List<String> COUNTERS = List.of("hops.Hop _seqHopID",
            "hops.rewrite.StatementBlockRewriteRule _seq", "lops.LopProperties UniqueLopID",
            "lops.compile.Dag job_id", "lops.compile.Dag var_index", "parser.StatementBlock _seq",
            "parser.StatementBlock _seqSBID", "parser.Expression _tempId",
            "parser.ParForStatementBlock _idSeq", "parser.ParForStatementBlock _idSeqfn");

    private final Job job;
    private final Sources sources;
    private final Map<String, String> arguments;
    /** The statements that MLContext would put before and after the script. */
    private final StringBuilder reads = new StringBuilder();
    private final StringBuilder writes = new StringBuilder();
    private boolean isCompleted;
    private Inputs inputs;

    Compilation(Job job) {
        this.job = job;
        sources = new Sources(job.text("script"), job.text("text"));
        sources.preferCopy(job.text("copy"), job.text("original"));
        arguments = job.pairs("argument", "value");
    }

    String text() {
        Entries settings = new Entries();
        inputs = new Inputs(job, sources);
        Origins.forget();
        try {
            configure();
        } catch (Mistake unusable) {
            settings.add("mistake", 0, 0, unusable.getMessage());
            return PlanText.section(sources, settings.toString());
        }
        try {
            return compile(settings);
        } catch (Reflect.Unsupported unsupported) {
            throw unsupported;
        } catch (RuntimeException | StackOverflowError | AssertionError failure) {
            if (!isCompleted && complete()) {
                return text();
            }
            inputs.print(settings);
            Mistakes.print(failure, sources, settings);
            return PlanText.section(sources, settings.toString());
        }
    }

    /** Adds the paths of outputs, and binds free variables. Returns whether any were missing. */
    private boolean complete() {
        isCompleted = true;
        Texts texts = new Texts(sources);
        if (!texts.followGrammar()) {
            return false;
        }
        FreeVariables free = new FreeVariables(texts.trees().get(0));
        free.inputs.removeIf(name -> !arguments.containsKey("$" + name));
        Predicate<String> isInput = name -> job.all("input").contains(arguments.get("$" + name));
        // An --arg alone more likely means that the script lacks a $.
        if (free.inputs.stream().anyMatch(isInput)) {
            free.inputs.forEach(name -> reads.append(
                    String.format(isInput.test(name) ? "%s = read($%<s);" : "%s = $%<s;", name)));
            // The compiler drops whatever leads to no output.
            free.results.forEach(
                    name -> writes.append("write(" + name + ", 'output-" + name + "');"));
        }
        return Arguments.nameOutputs(texts.trees().values(), arguments) || reads.length() > 0;
    }

    private void configure() {
        Class<?> machine = type("utils.stats.InfrastructureAnalyzer");
        call(machine, "setLocalMaxMemory", job.number("heap"));
        call(machine, "setLocalPar", (int) job.number("cores"));
        Class<?> script = type("api.DMLScript");
        call(script, "setUUID", "1_127.0.0.1");
        call(script, "setGlobalExecMode",
                Reflect.constant("common.Types$ExecMode", job.text("exec")));

        Object flags = Settings.configure(job.text("config"));
        // A read in a branch that is never taken needs no size; explain asks for the others.
        call(flags, "set", Reflect.constant("conf.CompilerConfig$ConfigType",
                "REJECT_READ_WRITE_UNKNOWNS"), false);
        // Else the rewrites would look for the metadata of a file of unknown size once more.
        call(flags, "set", Reflect.constant("conf.CompilerConfig$ConfigType",
                "IGNORE_READ_WRITE_METADATA"), true);
        if (!job.text("exec").equals("SINGLE_NODE")) {
            Settings.stateCluster(job.number("executors"), job.number("executor-memory"),
                    job.number("executor-cores"));
        }
        for (String counter : COUNTERS) {
            String[] names = counter.split(" ");
            call(Reflect.<Object>get(type(names[0]), names[1]), "reset");
        }
    }

    private String compile(Entries settings) {
        Object syntax = parse();
        SizedRead.replaceReads(syntax, inputs);
        Object translator = create(type("parser.DMLTranslator"), syntax);
        call(translator, "liveVariableAnalysis", syntax);
        call(translator, "validateParseTree", syntax);
        call(translator, "constructHops", syntax);
        Settings.sizeBufferPool();
        call(translator, "rewriteHopsDAG", syntax);
        call(translator, "constructLops", syntax);
        call(translator, "rewriteLopDAG", syntax);
        Object config = call(type("conf.ConfigurationManager"), "getDMLConfig");
        Object program = call(translator, "getRuntimeProgram", syntax, config);
        inputs.print(settings);
        return PlanText.of(syntax, program, sources, settings, job.text("escapes") != null);
    }

    private Object parse() {
        sources.serveParser(true);
        String name = job.text("script");
        Object syntax = parse(name, sources.text(name));
        if (reads.length() > 0) {
            List<Object> blocks = call(syntax, "getStatementBlocks");
            blocks.addAll(0, unplaced(reads, syntax, blocks.get(0)));
            blocks.addAll(unplaced(writes, syntax, blocks.get(blocks.size() - 1)));
            call(syntax, "mergeStatementBlocks");
        }
        return syntax;
    }

    /** Blocks whose statements stand on no line of any file. */
    private List<Object> unplaced(CharSequence statements, Object syntax, Object neighbour) {
        int lines = (int) job.text("text").lines().count();
        List<Object> blocks =
                call(parse("", "\n".repeat(lines) + statements), "getStatementBlocks");
        for (Object block : blocks) {
            call(block, "setDMLProg", syntax);
            call(block, "setParseInfo", neighbour);
        }
        return blocks;
    }

    private Object parse(String name, String text) {
        return call(call(type("parser.ParserFactory"), "createParser"), "parse", name, text,
                arguments);
    }
}
