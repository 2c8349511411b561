package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    private final Inputs inputs;
    private final Records settings = new Records();
    private boolean isParsed;
    private Origins origins;

    Compilation(Job job) {
        this.job = job;
        sources = new Sources(job.text("script"), job.text("text"));
        sources.preferCopy(job.text("copy"), job.text("original"));
        inputs = new Inputs(job, sources);
    }

    String text() {
        try {
            configure();
            return compile();
        } catch (Reflect.Unsupported unsupported) {
            throw unsupported;
        } catch (RuntimeException | StackOverflowError | AssertionError failure) {
            inputs.print(settings);
            if (isParsed || Reflect.is(failure, "parser.ParseException")
                    || !Mistakes.printUntold(sources, job.pairs("argument", "value"), settings)) {
                Mistakes.print(failure, sources, origins, settings);
            }
            return PlanText.section(sources, settings.toString());
        }
    }

    private void configure() {
        Class<?> machine = type("utils.stats.InfrastructureAnalyzer");
        call(machine, "setLocalMaxMemory", job.number("heap"));
        call(machine, "setLocalPar", (int) job.number("cores"));
        call(type("hops.OptimizerUtils"), "resetDefaultSize");
        Class<?> script = type("api.DMLScript");
        call(script, "setUUID", "1_127.0.0.1");
        call(script, "setGlobalExecMode",
                Reflect.constant("common.Types$ExecMode", job.text("exec")));

        Object config = job.text("config") == null ? create(type("conf.DMLConfig"))
                : create(type("conf.DMLConfig"), job.text("config"), true);
        call(config, "setTextValue", "sysds.codegen.compiler", "janino"); // javac writes files
        call(type("conf.ConfigurationManager"), "setGlobalConfig", config);
        Object flags = call(type("hops.OptimizerUtils"), "constructCompilerConfig", config);
        call(type("conf.ConfigurationManager"), "setGlobalConfig", flags);
        // A read in a branch that is never taken needs no size; explain asks for the others.
        call(flags, "set", Reflect.constant("conf.CompilerConfig$ConfigType",
                "REJECT_READ_WRITE_UNKNOWNS"), false);
        // Else the rewrites would look for the metadata of a file of unknown size once more.
        call(flags, "set", Reflect.constant("conf.CompilerConfig$ConfigType",
                "IGNORE_READ_WRITE_METADATA"), true);
        if (!job.text("exec").equals("SINGLE_NODE")) {
            stateCluster();
        }
        for (String counter : COUNTERS) {
            String[] names = counter.split(" ");
            call(Reflect.<Object>get(type(names[0]), names[1]), "reset");
        }
    }

    /** SystemDS asks a live Spark for what the configuration leaves open, so leave nothing. */
    private void stateCluster() {
        long executors = job.number("executors");
        long cores = job.number("executor-cores");
        Object spark = create(Reflect.anyType("org.apache.spark.SparkConf"), false);
        call(spark, "set", "spark.executor.memory", (job.number("executor-memory") >> 20) + "m");
        call(spark, "set", "spark.executor.instances", "2");
        call(spark, "set", "spark.executor.cores", "2");
        Class<?> context = type("runtime.controlprogram.context.SparkExecutionContext");
        call(context, "initLocalSparkContext", spark);
        Object cluster = call(context, "getSparkClusterConfig");
        Reflect.set(cluster, "_numExecutors", (int) executors);
        Reflect.set(cluster, "_defaultPar", (int) (executors * cores));
        settings.add("cluster", executors, job.number("executor-memory"), cores);
    }

    private String compile() {
        Object syntax = parse();
        isParsed = true;
        SizedRead.replaceReads(syntax, inputs);
        Object translator = create(type("parser.DMLTranslator"), syntax);
        call(translator, "liveVariableAnalysis", syntax);
        call(translator, "validateParseTree", syntax);
        call(translator, "constructHops", syntax);
        origins = new Origins(syntax);
        call(translator, "rewriteHopsDAG", syntax);
        origins.restore(syntax);
        call(translator, "constructLops", syntax);
        call(translator, "rewriteLopDAG", syntax);
        Object config = call(type("conf.ConfigurationManager"), "getDMLConfig");
        Object program = call(translator, "getRuntimeProgram", syntax, config);
        inputs.print(settings);
        return PlanText.of(syntax, program, sources, settings, job.text("escapes") != null);
    }

    private Object parse() {
        Object parser = call(type("parser.ParserFactory"), "createParser");
        // The parser asks this map for a sourced file before it opens one, here or on a cluster.
        Reflect.<ThreadLocal<Map<String, String>>>get(type("parser.dml.DmlSyntacticValidator"),
                "_tScripts").set(new HashMap<>() {
                    @Override
                    public String get(Object name) {
                        try {
                            return sources.text((String) name);
                        } catch (Mistake unreadable) {
                            throw (RuntimeException) create(type("parser.ParseException"),
                                    unreadable.getMessage());
                        }
                    }
                });
        String name = job.text("script");
        return call(parser, "parse", name, sources.text(name), job.pairs("argument", "value"));
    }
}
