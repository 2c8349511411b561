AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir) \
	$(DEPS_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -Wall -Wextra -Wshadow -Wformat=2 \
	-Wstrict-prototypes -Wvla -Wno-missing-field-initializers $(WERROR)
AM_YFLAGS = -d -Wall -Wno-yacc -Werror

# Everything but the command line. The program, the tests and the public library link it.
noinst_LIBRARIES = libinternal.a
libinternal_a_SOURCES =
nodist_libinternal_a_SOURCES =
AM_LDFLAGS = -Wl,--as-needed
INTERNAL_LIBS = libinternal.a $(DEPS_LIBS) -lm

bin_PROGRAMS = explain
explain_SOURCES =
explain_LDADD = $(INTERNAL_LIBS)

# Tests speak TAP: cmocka programs in UNIT_TESTS, shell scripts in CLI_TESTS. SLOW_TESTS spend their
# time in other programs, such as SystemDS or a browser, so the run under sanitizers leaves them out.
check_LIBRARIES = libtestsupport.a
libtestsupport_a_SOURCES =
LDADD = libtestsupport.a $(INTERNAL_LIBS) $(CMOCKA_LIBS)
UNIT_TESTS =
CLI_TESTS =
SLOW_TESTS =
check_PROGRAMS = $(UNIT_TESTS)
TESTS = $(SLOW_TESTS) $(CLI_TESTS) $(UNIT_TESTS)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP CC='$(CC)' CFLAGS='$(CFLAGS)' \
	EXPLAIN='$(abs_builddir)/explain' SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)';

BUILT_SOURCES =
CLEANFILES =
EXTRA_PROGRAMS =
EXTRA_DIST = NEWS README.md docs examples scripts tests/dumps tests/golden tests/support/cli.sh \
	$(CLI_TESTS) $(SLOW_TESTS)

# One fragment per capability lists its sources and tests.
include mk/core.am
include mk/model.am
include mk/plans.am
include mk/probe.am
include mk/intake.am
include mk/lineage.am
include mk/graphs.am
include mk/memory.am
include mk/regress.am
include mk/runs.am
include mk/campaigns.am
include mk/doc.am
include mk/analyze.am
include mk/python.am
include mk/findings.am
include mk/traces.am
include mk/report.am
include mk/redact.am
include mk/library.am
include mk/install.am
