package explain.run;

import explain.Reflect;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts calls to {@link Hooks} around a few of SystemDS's methods. Their own code, names and line
 * numbers stay, so stack traces read as they would without the probe.
 */
final class Patcher {
    /** The JDK's own copy of ASM, which javac --release hides. */
    private static final String ASM = "jdk.internal.org.objectweb.asm";
    private static final String HOOKS = "explain/run/Hooks";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String SYSDS = "org/apache/sysds/";
    private static final String CONTROL = SYSDS + "runtime/controlprogram/";
    private static final String CACHING = CONTROL + "caching/";
    private static final String RECOMPILER = SYSDS + "hops/recompile/Recompiler";
    private static final String PARFOR = CONTROL + "ParForProgramBlock";
    private static final String FILES = SYSDS + "runtime/util/LocalFileUtils";

    private static final int ALOAD = 25;
    private static final int DUP = 89;
    private static final int IRETURN = 172;
    private static final int RETURN = 177;
    private static final int INVOKESTATIC = 184;
    private static final int ATHROW = 191;
    private static final int F_FULL = 0;
    private static final int EXTRA_STACK = 3;

    private static final List<Patch> PATCHES = List.of(
        Patch.around(SYSDS + "api/DMLScript", "execute(", "nothing", 0),
        Patch.around(SYSDS + "parser/dml/DMLParserWrapper", "parse(", "parse", 3),
        new Patch(SYSDS + "parser/DMLTranslator", "rewriteHopsDAG(", "rewrite", 2,
                  "rewriteEnds()V"),
        new Patch(SYSDS + "hops/Hop", "clone(Lorg/", "hopCopied", 2, null),
        Patch.around(CONTROL + "Program", "execute(", "program", 1),
        Patch.around(CONTROL + "BasicProgramBlock", "execute(", "block", 2),
        Patch.around(CONTROL + "IfProgramBlock", "execute(", "block", 2),
        Patch.around(CONTROL + "WhileProgramBlock", "execute(", "block", 2),
        Patch.around(CONTROL + "ForProgramBlock", "execute(", "block", 2),
        Patch.around(CONTROL + "FunctionProgramBlock", "execute(", "block", 2),
        Patch.around(PARFOR, "execute(", "block", 2),
        new Patch(CONTROL + "ProgramBlock", "executeSingleInstruction(", "instruction", 2,
                  "instructionEnds()V"),
        Patch.around(CONTROL + "parfor/LocalParWorker", "run(", "worker", 0),
        Patch.around(PARFOR, "executeLocalParFor(", "workers", 0),
        Patch.around(PARFOR, "createParallelWorker(", "parforSetup", 0),
        Patch.around(PARFOR, "consolidateAndCheckResults(", "merge", 0),
        Patch.around(CONTROL + "parfor/opt/OptimizationWrapper", "optimize(", "parforSetup", 0),
        Patch.around(RECOMPILER, "recompile(", "recompile", 0),
        Patch.around(RECOMPILER, "recompileProgramBlockHierarchy(", "recompile", 0),
        new Patch(CACHING + "CacheableData", "readBlobFromHDFS(Ljava/lang/String;)", "read", 1,
                  "readEnds(" + OBJECT + ")V"),
        Patch.around(CACHING + "MatrixObject", "readBlobFromRDD(", "collect", 1),
        Patch.around(CACHING + "FrameObject", "readBlobFromRDD(", "collect", 1),
        Patch.around(CACHING + "ByteBuffer", "evictBuffer(", "evictBuffer", 1),
        Patch.around(FILES, "writeCacheBlockToLocal(", "evictBlock", 2),
        Patch.around(FILES, "readCacheBlockFromLocal(", "restore", 0),
        Patch.around(CONTROL + "context/SparkExecutionContext", "initSparkContext(", "sparkStart",
                     0),
        Patch.around("org/apache/spark/scheduler/DAGScheduler", "runJob(", "sparkJob", 0),
        new Patch(SYSDS + "runtime/lineage/LineageCache", "reuse(", null, 0, "reused(Z)V"),
        new Patch(SYSDS + "runtime/util/ProgramConverter", "cloneInstruction(", null, 0,
                  "cloned(" + OBJECT + OBJECT + ")V"));

    /** A method, and the hooks at its start and at its returns. */
    private static final class Patch {
        private final String owner;
        private final String signature;
        private final String enter;
        private final int arguments;
        private final String leave;

        /**
         * The hook {@code enter} takes the first {@code arguments} locals, {@code this} among them.
         * The hook {@code leave} takes nothing, the result, or the result and the first local.
         * Either may be null.
         */
        Patch(String owner, String signature, String enter, int arguments, String leave) {
            this.owner = owner;
            this.signature = signature;
            this.enter = enter;
            this.arguments = arguments;
            this.leave = leave;
        }

        /** A hook that took a result of another type would keep the class from loading. */
        boolean fits(String method) {
            String hook = String.valueOf(leave);
            String result = hook.contains("(Z") ? "Z" : hook.contains(OBJECT) ? ";" : "";
            return method.startsWith(signature) && method.endsWith(result);
        }

        static Patch around(String owner, String signature, String enter, int arguments) {
            return new Patch(owner, signature, enter, arguments, "leave()V");
        }
    }

    Patcher(Instrumentation instrumentation) throws ClassNotFoundException {
        Set<Module> probe = Set.of(Patcher.class.getModule());
        Class.forName(ASM + ".tree.ClassNode");
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(),
            Map.of(ASM, probe, ASM + ".tree", probe), Set.of(), Map.of());
    }

    /** The changed class, or null if it has no such method. */
    byte[] patch(String name, byte[] bytes) throws ReflectiveOperationException {
        Object type = null;
        for (Patch patch : PATCHES) {
            if (!patch.owner.equals(name)) {
                continue;
            }
            if (type == null) {
                type = make("tree.ClassNode");
                Reflect.call(make("ClassReader", bytes), "accept", type, 0);
            }
            patchMethods(type, patch);
        }
        if (type == null) {
            return null;
        }
        Object writer = make("ClassWriter", 0);
        Reflect.call(type, "accept", writer);
        return (byte[]) Reflect.call(writer, "toByteArray");
    }

    private static void patchMethods(Object type, Patch patch) throws ReflectiveOperationException {
        boolean found = false;
        for (Object method : (List<?>) Reflect.get(type, "methods")) {
            String name = (String) Reflect.get(method, "name");
            if (patch.fits(name.concat((String) Reflect.get(method, "desc")))) {
                patchMethod(method, patch);
                found = true;
            }
        }
        if (!found) {
            throw new NoSuchMethodException(patch.owner + "." + patch.signature);
        }
    }

    private static void patchMethod(Object method, Patch patch)
        throws ReflectiveOperationException {
        Object code = Reflect.get(method, "instructions");
        for (Object instruction : (Object[]) Reflect.call(code, "toArray")) {
            int opcode = (Integer) Reflect.call(instruction, "getOpcode");
            if (patch.leave != null && opcode >= IRETURN && opcode <= RETURN) {
                Reflect.call(code, "insertBefore", instruction, leaving(patch.leave));
            }
        }
        if (patch.enter != null) {
            Object start = make("tree.LabelNode");
            Object entering = make("tree.InsnList");
            for (int local = 0; local < patch.arguments; local++) {
                append(entering, make("tree.VarInsnNode", ALOAD, local));
            }
            String signature = patch.enter + "(" + OBJECT.repeat(patch.arguments) + ")V";
            append(entering, hook(signature), start);
            Reflect.call(code, "insert", entering);
            if (patch.leave != null) {
                catchAll(method, start, patch.leave.startsWith("instruction"));
            }
        }
        int stack = (Integer) Reflect.get(method, "maxStack");
        Reflect.set(method, "maxStack", stack + EXTRA_STACK);
    }

    private static Object leaving(String hook) throws ReflectiveOperationException {
        Object code = make("tree.InsnList");
        if (!hook.endsWith("()V")) {
            append(code, make("tree.InsnNode", DUP));
        }
        if (hook.contains(OBJECT + OBJECT)) {
            append(code, make("tree.VarInsnNode", ALOAD, 0));
        }
        append(code, hook(hook));
        return code;
    }

    /** A last handler that reports what was thrown and throws it on. It needs no local. */
    private static void catchAll(Object method, Object start, boolean inInstruction)
        throws ReflectiveOperationException {
        Object handler = make("tree.LabelNode");
        Object[] thrown = {"java/lang/Throwable"};
        append(Reflect.get(method, "instructions"), handler,
               make("tree.FrameNode", F_FULL, 0, new Object[0], 1, thrown),
               make("tree.InsnNode", DUP),
               hook((inInstruction ? "instructionFails" : "fail") + "(Ljava/lang/Throwable;)V"),
               make("tree.InsnNode", ATHROW));
        Reflect.<List<Object>>get(method, "tryCatchBlocks")
            .add(make("tree.TryCatchBlockNode", start, handler, handler, null));
    }

    private static Object hook(String signature) throws ReflectiveOperationException {
        int open = signature.indexOf('(');
        return make("tree.MethodInsnNode", INVOKESTATIC, HOOKS, signature.substring(0, open),
                    signature.substring(open), false);
    }

    private static void append(Object code, Object... instructions) {
        for (Object instruction : instructions) {
            Reflect.call(code, "add", instruction);
        }
    }

    private static Object make(String name, Object... arguments)
        throws ReflectiveOperationException {
        return Reflect.create(Class.forName(ASM + "." + name), arguments);
    }
}
