#include "ir/redact/aliases.h"

/* Each word ends in a space; in a bar where words may hold spaces. */
static const char *const lists[WORD_LIST_COUNT] = {
    [WORDS_OF_OPERANDS] =
        "true|false|TRUE|FALSE|null|NULL|NaN|Infinity|-Infinity|xxx|pREADxxx|copy|inplace|"
        "inplace_pinned|main|_internal|CP|SPARK|GPU|FED|OOC|MR|SCALAR|MATRIX|FRAME|LIST|TENSOR|"
        "OBJECT|UNKNOWN|FP32|FP64|INT32|INT64|UINT4|UINT8|INT|DOUBLE|BOOLEAN|STRING|CHARACTER|"
        "HASH32|HASH64|text|textcell|csv|libsvm|mm|matrixmarket|binary|binaryblock|binarycell|"
        "compressed|hdf5|jsonl|proto|parquet|matrix|frame|uniform|normal|poisson|LEFT|RIGHT|NONE|"
        "SINGLE_BLOCK|MULTI_BLOCK|ROW_VECTOR|COL_VECTOR|OUTER_VECTOR_VECTOR|FOUT|LOUT|"
        "MEMORY_AND_DISK|MEMORY_AND_DISK_SER|MEMORY_ONLY|XtXv|XtXvy|XtwXv|MEDIAN|VALUEPICK|"
        "RANGEPICK|IQM|POST|POST_NZ|PRE|BASIC|MINUS|LOG|LOG_MINUS|DIV_LEFT|DIV_RIGHT|MULT_BASIC|"
        "MULT_LEFT|MULT_RIGHT|MULT_MINUS_LEFT|MULT_MINUS_RIGHT|AUTO|JAVA|CUDA|EIGEN|QR|LU|SVD|"
        "REMOVE|TRANSFORMENCODE|target|target2|margin|select|offset|maxdim|empty.return|"
        "bRmEmptyBC|pattern|replacement|max|dir|cast|ignore|k|diag|values|groups|weights|fn|"
        "ngroups|spec|meta|sep|linesep|sparse|decimal|rows|cols|dist|mean|sd|sum|count|variance|"
        "rate|df|df1|df2|lower.tail|upd|agg|val|model|features|labels|val_features|val_labels|"
        "hyperparams|mode|utype|freq|epochs|batchsize|scheme|checkpointing|LOCAL|REMOTE_SPARK|"
        "FEDERATED|BSP|ASP|SBP|BATCH|EPOCH|DISJOINT_CONTIGUOUS|DISJOINT_ROUND_ROBIN|"
        "DISJOINT_RANDOM|OVERLAP_RESHUFFLE|jobtype|input labels|recReader inst|rand inst|"
        "mapper inst|shuffle inst|agg inst|other inst|output labels|result indices|num reducers|"
        "replication|GMR|GMRCELL|DATAGEN|REBLOCK|CSV_REBLOCK|CSV_WRITE|MMCJ|MMRJ|SORT|COMBINE|"
        "CM_COV|GROUPED_AGG|DATA_PARTITION|SP|RUNTIME|HOPS|RECOMPILE_RUNTIME|RECOMPILE_HOPS|"
        "CODEGEN|rlit|ParFor-ESP|ParFor-DPESP|ParFor-DPSP|ParFor-RMSP|ParFor-EMR|ParFor-DPMR|"
        "ParFor-RMMR|",
    [WORDS_OF_COUNTERS] =
        "absolute accumulation acqmtime acqr acqrtime addresses agg alloc allocatedoublearr "
        "allocation allt apply aqrd async b bagofwords basic batch bc be binning block "
        "broadcast build bwdd bwdf by byteamount bytes c cache cachestatscollection calls cla "
        "class codegen col comm common comp compilation compile compiled compression compute "
        "computetime conv conversion count counts cp create ctx cuda culibraries cum d dag dags "
        "data datetime dealloc decoding decompression decryption del dense dist dummycode eb "
        "elapsed encoders encoding encryption enum enumeration estimate evalt evict "
        "examsparsity execute executed execution exp exptime f fail fed federated "
        "fedstatscollection fetch fn fr frame fromdev fs fsbuffhits fsbuffwrites fshits fstimes "
        "fswrites full functions gb gc get global gpu grad grams h hash hashing hdfs hdfshits "
        "hdfswrites he heavy hit hits hitter hitters hop host i im impute in init initialize "
        "ins inst instruction instructions java jc jit jobs jvm kb l lazy li libmatrixdnn "
        "lincache line linhits linwrites live loadfromdisk loc lookups lookuptable loops m ma "
        "mat matmult matrixblock max maxbwd mb mc mem memhits merge millis miss mkl model most "
        "mr ms mult multi multilevel multilvl name native network num number numhitsdel "
        "numhitsfs numhitsfunc numhitsinst numhitsmem numhitssb nummemdel numwritesfs "
        "numwritesmem o objects of omit ooc op openblas optimize optimized p par paramserv "
        "parfor partial partitioning passthrough pb per pf phases place plan post postproc pre "
        "pred prefetch preproc privacy propagation ps put r ratio rd read reclaim recode "
        "recompile recompiled recomputennz recyc request result reuse reuseread rewrites rls "
        "rlsi rlstime rpc runs s saved sb sc sec secs selection serialreuse server set setup "
        "single size sizeest slice sorted sp space spark sparse sparseconv statistics success "
        "systemds tb time times timestamp to todev total trans transferred transformencode tx "
        "udf unper update used valdiation wb weigh with wordembedding worker workers would wr "
        "writes ",
    [WORDS_OF_MESSAGES] =
        "a after an and are argument array at be been between block blocks bounds but by can "
        "cannot cell cells column columns convert could data dimension dimensions dims do does "
        "empty error evaluating exceeded exception exist exists expected failed file for found "
        "frame from function gc generated heap if in index indexing input instruction invalid "
        "is java length limit line lines match matrices matrix memory mismatch missing "
        "multiplication must negative no not number of on operation operations or out output "
        "overhead parfor predicate program range read requested row rows runtime scalar "
        "singular size sizes space statement supported the to too type unable unknown "
        "unsupported value values variable vs while with write ",
    [WORDS_OF_EXCEPTIONS] =
        "AccessControlException ArithmeticException ArrayIndexOutOfBoundsException "
        "AssertionError ClassCastException ClassNotFoundException "
        "ConcurrentModificationException ConnectException CostEstimationException "
        "DMLCompressionException DMLException DMLRuntimeException DMLScriptException "
        "EOFException Error Exception ExceptionInInitializerError ExecutionException "
        "FederatedWorkerHandlerException FileNotFoundException H5RuntimeException HopsException "
        "IOException IllegalAccessError IllegalArgumentException IllegalCallerException "
        "IllegalStateException InaccessibleObjectException IndexOutOfBoundsException "
        "InterruptedException InvalidInputException InvocationTargetException LanguageException "
        "LopsException MLContextException NegativeArraySizeException NoClassDefFoundError "
        "NoSuchElementException NoSuchMethodError NonPositiveDefiniteMatrixException "
        "NonSymmetricMatrixException NotImplementedException NullPointerException "
        "NumberFormatException OutOfMemoryError ParseException RemoteException RuntimeException "
        "SingularMatrixException SocketException SocketTimeoutException SparkException "
        "StackOverflowError StringIndexOutOfBoundsException TimeoutException "
        "UnknownHostException UnsatisfiedLinkError UnsupportedClassVersionError "
        "UnsupportedOperationException ",
    [WORDS_OF_FRAMES] =
        "org apache sysds sysml spark hadoop commons math3 linear lang lang3 java io net util "
        "concurrent reflect ipc security mapred api mlcontext jmlc parser hops lops runtime "
        "controlprogram instructions cp compress federated caching parfor matrix data DMLScript "
        "DMLTranslator MLContext ScriptExecutor ScriptExecutorUtils PreparedScript Program "
        "ProgramBlock BasicProgramBlock ForProgramBlock ParForProgramBlock WhileProgramBlock "
        "IfProgramBlock FunctionProgramBlock FunctionCallCPInstruction "
        "AggregateBinaryCPInstruction MatrixBlock MatrixObject CacheableData LibMatrixMult main "
        "execute executeScript executeRuntimeProgram executeInstructions "
        "executeSingleInstruction executePredicate processInstruction acquireRead allocateBlock "
        "allocateDenseBlock validateParseTree constructHops constructLops ",
    [WORDS_OF_GENERATED_CODE] =
        "abs acos agg aggop aggops asin atan avgpool b bias castdtm cbind ceil cellwise col "
        "const conv cos cosh cummax cummin cumsum d data dmm dot eq exp false floor full gt gte "
        "ifelse im ix ixc ixr ixrc ixrv left log lt lte m max maxpool mc mean mi min mult "
        "multiagg n neq no null nz outer outerproduct p pow prod product r reqvectmem right rix "
        "rmax rmean rmin rnnz round row rowaggregate rplc rsq rsum rvar seqr sigmoid sign sin "
        "sinh sparsesafe spoof sprop sq sqrt sum t tan tanh tmp to true type u v var vbias "
        "vcbinda vd vda vect veq veqa vgt vgta vgte vgtea vlt vlta vlte vltea vm vma vmax vmaxa "
        "vmi vmia vmin vmina vmm vneq vneqa voma vp vpa vpow vpowa vxor xor ",
    [WORDS_OF_WARNINGS] =
        "a after again among and are before between block but cannot cause changed closing code "
        "computes count counts cut data distributed earlier edge edited encoding ends error "
        "file first follows fragment generation grep gzip has header heavy here hitters hops "
        "ignored imitates in input inputs instruction instructions interleaved is it item items "
        "its job left line lineage lines local main malformed mapreduce missing names needs no "
        "node not note nothing of one only operands or out output pick plan prefix printed "
        "program programs read recompiled report rest row rule s several short so statistics "
        "string the this trace truncated unknown uses was were what with zstd ",
};

struct symbols known_words(struct arena *arena, enum word_list list) {
    struct symbols words = symbols_create(arena);
    const char *end = list == WORDS_OF_OPERANDS ? "|" : " ";
    for (const char *word = lists[list]; *word; word = strchr(word, *end) + 1)
        symbols_intern(&words, word, strcspn(word, end));
    return words;
}

bool is_known_word(const struct redactor *redactor, enum word_list list, const char *word,
                   size_t length) {
    char spelled[64];
    if (length > sizeof spelled)
        return false;
    bool ignores_case =
        list != WORDS_OF_OPERANDS && list != WORDS_OF_EXCEPTIONS && list != WORDS_OF_FRAMES;
    for (size_t at = 0; at < length; at++)
        spelled[at] =
            (char)(ignores_case && is_ascii_letter(word[at]) ? word[at] | 0x20 : word[at]);
    return symbols_find(&redactor->words[list], spelled, length) != 0;
}

static bool is_letter(char character) {
    return is_ascii_letter(character) || (unsigned char)character >= 0x80;
}

size_t known_words_length(const struct redactor *redactor, enum word_list list, const char *text) {
    size_t start = 0;
    while (text[start]) {
        size_t end = start;
        /* Java's names hold digits, while counters glue them on: "conv2d". */
        while (is_letter(text[end]) ||
               (list == WORDS_OF_FRAMES && end > start && is_digit(text[end])))
            end++;
        if (end > start && !is_known_word(redactor, list, text + start, end - start))
            break;
        start = end > start ? end : start + 1;
    }
    return start;
}
