package explain.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts calls to hooks around a few of SystemDS's methods. Their own code, names and line numbers
 * stay, so stack traces read as they would without the probe. It lives in a class loader of its
 * own with ASM, so it must not use the probe's other classes.
 */
public final class Patcher implements BiFunction<String, byte[], byte[]> {
    /** Of a hook whose name has no class before it. */
    private static final String HOOKS = "explain/run/Hooks";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String SYSDS = "org/apache/sysds/";
    private static final String CONTROL = SYSDS + "runtime/controlprogram/";
    private static final String CACHING = CONTROL + "caching/";
    private static final String RECOMPILER = SYSDS + "hops/recompile/Recompiler";
    private static final String PARFOR = CONTROL + "ParForProgramBlock";
    private static final String FILES = SYSDS + "runtime/util/LocalFileUtils";
    private static final String PARSER = SYSDS + "parser/dml/DMLParserWrapper";
    private static final String VARIABLE = SYSDS + "runtime/instructions/cp/VariableCPInstruction";

    private static final String TRANSLATOR = SYSDS + "parser/DMLTranslator";
    private static final String BLOCK = SYSDS + "parser/StatementBlock";
    private static final String BUILD_BLOCK = "constructHops(L" + BLOCK + ";";
    private static final String REWRITES = SYSDS + "hops/rewrite/HopRewriteUtils";
    private static final String INLINER = SYSDS + "hops/ipa/IPAPassInlineFunctions";
    /** In place of a hook: the method does nothing. */
    private static final String SKIP = "";
    private static final int EXTRA_STACK = 4;

    private static final List<Patch> TRAIL = List.of(
        new Patch(PARSER, "parse(", "Trail.parse", 4, null),
        new Patch(SYSDS + "parser/dml/DmlSyntacticValidator", "setMultiAssignmentStatement(",
                  "Trail.placeCall", 4, null),
        new Patch(SYSDS + "parser/ParForStatementBlock", "rDetermineCandidates(", "Trail.checkLoop",
                  1, null),
        Patch.seen("parser/AssignmentStatement", "getSource("),
        Patch.seen("parser/MultiAssignmentStatement", "getSource("),
        Patch.seen("parser/PrintStatement", "getExpressions("),
        Patch.seen("parser/OutputStatement", "getIdentifier("),
        Patch.seen("parser/FunctionCallIdentifier", "getParamExprs("),
        Patch.seen("parser/BooleanExpression", "validateExpression("),
        Patch.seen("parser/RelationalExpression", "validateExpression("),
        Patch.seen("parser/BuiltinFunctionExpression", "validateExpression("),
        Patch.seen("parser/IterablePredicate", "validateExpression("),
        Patch.seen("hops/Hop", "isVisited("),
        Patch.seen("hops/Hop", "getLops("));

    private static final List<Patch> ORIGINS = List.of(
        Patch.after(BLOCK, "appendOutputAssignments(", "Origins.inlined", 4),
        new Patch(TRANSLATOR, BUILD_BLOCK, "Origins.blockStarts", 0, null),
        new Patch(BLOCK, "getStatement(I", null, 0, "Origins.statementTaken(" + OBJECT + ")V"),
        Patch.after(TRANSLATOR, BUILD_BLOCK, "Origins.blockEnds", 2),
        new Patch(SYSDS + "hops/Hop", "clone(Lorg/", "Rewrites.copied", 2, null),
        Patch.after(SYSDS + "hops/Hop", "setParseInfo(", "Rewrites.placed", 2),
        new Patch(REWRITES, "removeChildReferenceByPos(", "Rewrites.removing", 2, null),
        new Patch(REWRITES, "addChildReference(", "Rewrites.adding", 2, null),
        new Patch(SYSDS + "hops/FunctionOp", "isPseudoFunctionCall(", "Rewrites.considering", 1,
                  null),
        new Patch(INLINER, "replaceTransientReads(", "Rewrites.inlining", 1, null),
        new Patch(INLINER, "rewriteProgram(", null, 0, "Rewrites.inliningEnds()V"),
        Patch.after(TRANSLATOR, "rewriteHopsDAG(", "Rewrites.rewritten", 2));

    private static final List<Patch> SANDBOX = List.of(
        new Patch(SYSDS + "runtime/io/IOUtilFunctions", "getFileSystem(", "Sandbox.openData", 0,
                  null),
        new Patch(CONTROL + "federated/FederatedData", "executeFederatedOperation(",
                  "Sandbox.askWorker", 0, null),
        new Patch(SYSDS + "runtime/instructions/fed/InitFEDInstruction", "parseURL(",
                  "Sandbox.askWorker", 0, null),
        // With -exec spark, folding a constant would start Spark.
        new Patch(CONTROL + "context/SparkExecutionContext", "initSparkContext(", SKIP, 0, null));

    private static final List<Patch> LAUNCH = List.of(
        new Patch(SYSDS + "api/DMLScript", "loadConfiguration(", "Launch.configure", 1, null),
        new Patch(SYSDS + "hops/OptimizerUtils",
                  "constructCompilerConfig(L" + SYSDS + "conf/DMLConfig;)", "Launch.override", 1,
                  null),
        new Patch(PARSER, "parse(", "Launch.parse", 4, null));

    private static final List<Patch> REDIRECT = List.of(
        new Patch(SYSDS + "parser/DataExpression", "validateExpression(", "Redirect.read", 3, null),
        Patch.filter(VARIABLE, "createUniqueFilename(", "getName", "Redirect.input"),
        Patch.filter(VARIABLE, "processWriteInstruction(", "getStringValue", "Redirect.output"),
        Patch.filter(SYSDS + "runtime/instructions/spark/WriteSPInstruction", "processInstruction(",
                     "getStringValue", "Redirect.output"),
        Patch.filter(SYSDS + "runtime/lineage/LineageMap", "processWriteLI(", "getStringValue",
                     "Redirect.output"));

    private static final List<Patch> COMPUTES = List.of(
        new Patch(PARSER, "parse(", "Computes.parse", 3, null),
        new Patch(TRANSLATOR, "rewriteHopsDAG(", "Computes.rewrite", 2, null));

    private static final List<Patch> PATCHES = List.of(
        Patch.around(SYSDS + "api/DMLScript", "execute(", "nothing", 0),
        Patch.around(PARSER, "parse(", "parse", 3),
        Patch.around(TRANSLATOR, "rewriteHopsDAG(", "rewrite", 0),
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
        private String filtered;

        /**
         * The hook {@code enter} takes the first {@code arguments} locals, {@code this} among them.
         * The hook {@code leave} takes nothing, the result, or the result and the first local.
         * Either may be null. Without {@code enter}, {@code leave} takes the locals of a method
         * that has no result.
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
            return method.startsWith(signature)
                && method.endsWith(leavesWithLocals() ? "V" : result);
        }

        boolean leavesWithLocals() {
            return enter == null && arguments > 0;
        }

        static Patch after(String owner, String signature, String leave, int arguments) {
            return new Patch(owner, signature, null, arguments,
                             leave + "(" + OBJECT.repeat(arguments) + ")V");
        }

        static Patch around(String owner, String signature, String enter, int arguments) {
            return new Patch(owner, signature, enter, arguments, "leave()V");
        }

        /** The hook replaces the text that the method's first call of {@code callee} gives. */
        static Patch filter(String owner, String signature, String callee, String hook) {
            Patch patch = new Patch(owner, signature, hook, 0, null);
            patch.filtered = callee;
            return patch;
        }

        static Patch seen(String owner, String signature) {
            return new Patch(SYSDS + owner, signature, "Trail.see", 1, null);
        }
    }

    private final List<Patch> patches = new ArrayList<>(TRAIL);

    /** For a JVM that explain compile or explain analyze started, or else the user. */
    public Patcher(boolean isCompile, boolean isAnalyze, boolean redirects, boolean isPython) {
        patches.addAll(ORIGINS);
        patches.addAll(isCompile ? SANDBOX : PATCHES);
        patches.addAll(isAnalyze ? LAUNCH : List.of());
        patches.addAll(redirects ? REDIRECT : List.of());
        patches.addAll(isPython ? COMPUTES : List.of());
    }

    /** The changed class, or null if no patch is for it. */
    @Override
    public byte[] apply(String name, byte[] bytes) {
        ClassNode type = null;
        for (Patch patch : patches) {
            if (!patch.owner.equals(name)) {
                continue;
            }
            if (type == null) {
                type = new ClassNode();
                new ClassReader(bytes).accept(type, 0);
            }
            patchMethods(type, patch);
        }
        if (type == null) {
            return null;
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void patchMethods(ClassNode type, Patch patch) {
        boolean found = false;
        for (MethodNode method : type.methods) {
            if (patch.fits(method.name.concat(method.desc))) {
                patchMethod(method, patch);
                found = true;
            }
        }
        if (!found) {
            throw new IllegalStateException("no method " + patch.owner + "." + patch.signature);
        }
    }

    private static void filterCall(InsnList code, Patch patch) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof MethodInsnNode
                && ((MethodInsnNode) instruction).name.equals(patch.filtered)) {
                code.insert(instruction,
                    hook(patch.enter + "(Ljava/lang/String;)Ljava/lang/String;"));
                return;
            }
        }
        throw new IllegalStateException("no call of " + patch.filtered + " in " + patch.owner);
    }

    private static void patchMethod(MethodNode method, Patch patch) {
        InsnList code = method.instructions;
        if (patch.filtered != null) {
            filterCall(code, patch);
            return;
        }
        if (SKIP.equals(patch.enter)) {
            code.clear();
            code.add(new InsnNode(Opcodes.RETURN));
            method.tryCatchBlocks.clear();
            method.localVariables = null;
            return;
        }
        for (AbstractInsnNode instruction : code.toArray()) {
            int opcode = instruction.getOpcode();
            if (patch.leave != null && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                code.insertBefore(instruction, patch.leavesWithLocals()
                    ? withLocals(patch.leave, patch.arguments) : leaving(patch.leave));
            }
        }
        if (patch.enter != null) {
            LabelNode start = new LabelNode();
            InsnList entering = withLocals(
                patch.enter + "(" + OBJECT.repeat(patch.arguments) + ")V", patch.arguments);
            entering.add(start);
            code.insert(entering);
            if (patch.leave != null) {
                catchAll(method, start, patch.leave.startsWith("instruction"));
            }
        }
        method.maxStack += EXTRA_STACK;
    }

    private static InsnList withLocals(String hook, int count) {
        InsnList code = new InsnList();
        for (int local = 0; local < count; local++) {
            code.add(new VarInsnNode(Opcodes.ALOAD, local));
        }
        code.add(hook(hook));
        return code;
    }

    private static InsnList leaving(String hook) {
        InsnList code = new InsnList();
        if (!hook.endsWith("()V")) {
            code.add(new InsnNode(Opcodes.DUP));
        }
        if (hook.contains(OBJECT + OBJECT)) {
            code.add(new VarInsnNode(Opcodes.ALOAD, 0));
        }
        code.add(hook(hook));
        return code;
    }

    /** A last handler that reports what was thrown and throws it on. It needs no local. */
    private static void catchAll(MethodNode method, LabelNode start, boolean inInstruction) {
        LabelNode handler = new LabelNode();
        Object[] thrown = {"java/lang/Throwable"};
        InsnList code = method.instructions;
        code.add(handler);
        code.add(new FrameNode(Opcodes.F_FULL, 0, new Object[0], 1, thrown));
        code.add(new InsnNode(Opcodes.DUP));
        code.add(hook((inInstruction ? "instructionFails" : "fail") + "(Ljava/lang/Throwable;)V"));
        code.add(new InsnNode(Opcodes.ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private static MethodInsnNode hook(String signature) {
        int dot = signature.indexOf('.');
        int open = signature.indexOf('(');
        return new MethodInsnNode(Opcodes.INVOKESTATIC,
            dot < 0 ? HOOKS : "explain/" + signature.substring(0, dot),
            signature.substring(dot + 1, open), signature.substring(open), false);
    }
}
