package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** SystemDS's configuration and cluster, which a compilation and a run must agree on. */
final class Settings {
    /** The others would write files, or load a library that the configuration names. */
    private static final Map<String, String> FOR_COMPILING = Map.of("sysds.codegen.compiler",
            "janino", "sysds.codegen.api", "java", "sysds.native.blas", "none");
    /** SystemDS ignores a smaller buffer pool. */
    private static final int LEAST_BUFFER_PERCENT = 15;
    private static final Map<String, Object> FIRST_FLAGS = new HashMap<>();

    /** Executors, the bytes and the cores of each; null if none were stated. */
    private static Object[] cluster;

    private Settings() {
    }

    /** Makes that file, or with null the defaults, the configuration. Returns its flags. */
    static Object configure(String path) {
        resetFlags();
        Object config = create(type("conf.DMLConfig"));
        try {
            if (path != null) {
                Document document = read(path);
                Reflect.set(config, "_fileName", path);
                Reflect.set(config, "_document", document);
                Reflect.set(config, "_xmlRoot", document.getDocumentElement());
            }
            FOR_COMPILING.forEach((key, value) -> call(config, "setTextValue", key, value));
            bufferPercent(config);
            Object flags = call(type("hops.OptimizerUtils"), "constructCompilerConfig", config);
            call(type("conf.ConfigurationManager"), "setGlobalConfig", config);
            call(type("conf.ConfigurationManager"), "setGlobalConfig", flags);
            return flags;
        } catch (SAXParseException problem) {
            throw new Mistake("cannot use " + path + ":" + problem.getLineNumber() + ": "
                    + problem.getMessage());
        } catch (NumberFormatException problem) {
            throw new Mistake("cannot use " + path + ": a setting needs a whole number; "
                    + problem.getMessage().replace("For input string:", "it has"));
        } catch (Reflect.Unsupported unsupported) {
            throw unsupported;
        } catch (IOException | SAXException | ParserConfigurationException
                | RuntimeException problem) {
            throw new Mistake("cannot use " + path + ": " + problem.getMessage());
        }
    }

    /** Unlike SystemDS's reader, this takes no name for a URL and fetches no entity. */
    private static Document read(String path)
            throws IOException, SAXException, ParserConfigurationException {
        Sources.requireRegular(new File(path));
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setIgnoringComments(true);
        DocumentBuilder builder = factory.newDocumentBuilder();
        builder.setErrorHandler(new DefaultHandler());
        Document document = builder.parse(new File(path));
        for (String key : FOR_COMPILING.keySet()) {
            // setTextValue() fails on an empty element.
            Node stated = document.getDocumentElement().getElementsByTagName(key).item(0);
            if (stated != null) {
                stated.setTextContent(FOR_COMPILING.get(key));
            }
        }
        return document;
    }

    /** A configuration or a parfor changes the optimizer's static fields for good. */
    private static void resetFlags() {
        Class<?> optimizer = type("hops.OptimizerUtils");
        for (Field field : optimizer.getDeclaredFields()) {
            String name = field.getName();
            if (FIRST_FLAGS.containsKey(name)) {
                Reflect.set(optimizer, name, FIRST_FLAGS.get(name));
            } else if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL))
                    == Modifier.STATIC) {
                FIRST_FLAGS.put(name, Reflect.get(optimizer, name));
            }
        }
        call(optimizer, "resetDefaultSize");
        cluster = null;
    }

    /** SystemDS asks a live Spark for what the configuration leaves open, so leave nothing. */
    static void stateCluster(long executors, long memory, long cores) {
        Object spark = create(Reflect.anyType("org.apache.spark.SparkConf"), false);
        call(spark, "set", "spark.executor.memory", (memory >> 20) + "m");
        call(spark, "set", "spark.executor.instances", "2");
        call(spark, "set", "spark.executor.cores", "2");
        Class<?> context = type("runtime.controlprogram.context.SparkExecutionContext");
        call(context, "initLocalSparkContext", spark);
        Object stated = call(context, "getSparkClusterConfig");
        Reflect.set(stated, "_numExecutors", (int) executors);
        Reflect.set(stated, "_defaultPar", (int) (executors * cores));
        cluster = new Object[] {executors, memory, cores};
    }

    /** Its size decides which results of Spark are collected. A run sets it before the rewrites. */
    static void sizeBufferPool() {
        Class<?> optimizer = type("hops.OptimizerUtils");
        call(type("runtime.controlprogram.caching.LazyWriteBuffer"), "setWriteBufferLimit",
                Reflect.<Boolean>call(optimizer, "isUMMEnabled") ? 0
                        : Reflect.number(optimizer, "getBufferPoolLimit"));
    }

    private static int bufferPercent(Object config) {
        return Math.max(LEAST_BUFFER_PERCENT,
                Reflect.<Integer>call(config, "getIntValue", "sysds.caching.bufferpoollimit"));
    }

    static void print(Entries out) {
        if (cluster != null) {
            out.add("cluster", cluster);
        }
        Object config = call(type("conf.ConfigurationManager"), "getDMLConfig");
        String path = Reflect.get(config, "_fileName");
        if (path != null) {
            out.add("config", path.replaceFirst("^\\./", ""), bufferPercent(config));
        }
    }
}
