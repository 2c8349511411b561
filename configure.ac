AC_PREREQ([2.69])
AC_INIT([explain], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
: "${ARFLAGS=cr}"
AM_PROG_AR
AC_SUBST([ARFLAGS])
AC_PROG_RANLIB
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AS_IF([test -z "$OBJCOPY"], [AC_MSG_ERROR([objcopy is missing (Debian package: binutils)])])

dnl A release tarball carries the generated scanners and parsers.
AC_CHECK_PROGS([LEX], [flex], [false])
AC_CHECK_PROGS([YACC], [bison], [false])
AC_SUBST([LEX_OUTPUT_ROOT], [lex.yy])
m4_ifdef([AC_PROG_LEX], [m4_provide([AC_PROG_LEX])])
AS_IF([test "$YACC" != false], [YACC="$YACC -y"])
AS_IF([test ! -f "$srcdir/grammar/plan_parser.c"], [
  AS_IF([test "$LEX" = false], [AC_MSG_ERROR([flex is missing (Debian package: flex)])])
  AS_IF([test "$YACC" = false], [AC_MSG_ERROR([bison is missing (Debian package: bison)])])
])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing (Debian package: pkg-config)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian package: pkg-config)])])
PKG_INSTALLDIR

dnl EXPLAIN_REQUIRE(module, Debian package): collects every missing one for a single message.
AC_DEFUN([EXPLAIN_REQUIRE], [
  AC_MSG_CHECKING([for $1])
  PKG_CHECK_EXISTS([$1], [AC_MSG_RESULT([yes])], [
    AC_MSG_RESULT([no])
    missing="$missing
  $1 (Debian package: $2)"])
  REQUIRED_MODULES="$REQUIRED_MODULES $1"
])
EXPLAIN_REQUIRE([libcgraph], [libgraphviz-dev])
EXPLAIN_REQUIRE([libgvc], [libgraphviz-dev])
EXPLAIN_REQUIRE([zlib], [zlib1g-dev])
EXPLAIN_REQUIRE([libzstd], [libzstd-dev])
EXPLAIN_REQUIRE([jansson], [libjansson-dev])
EXPLAIN_REQUIRE([libxxhash], [libxxhash-dev])
EXPLAIN_REQUIRE([expat], [libexpat1-dev])
EXPLAIN_REQUIRE([libutf8proc], [libutf8proc-dev])
EXPLAIN_REQUIRE([icu-i18n], [libicu-dev])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([missing libraries:$missing])])
AC_SUBST([REQUIRED_MODULES])
PKG_CHECK_MODULES([DEPS], [$REQUIRED_MODULES])

dnl libgvc is loaded when a picture is laid out, by the name that linking would have recorded.
AC_SEARCH_LIBS([dlopen], [dl])
AC_CHECK_TOOL([OBJDUMP], [objdump], [false])
AC_MSG_CHECKING([for the name of libgvc])
gvc_library=`$OBJDUMP -p "\`$PKG_CONFIG --variable=libdir libgvc\`/libgvc.so" 2>&AS_MESSAGE_LOG_FD |
  $AWK '$[]1 == "SONAME" { print $[]2 }'`
AC_MSG_RESULT([${gvc_library:=libgvc.so}])
AC_DEFINE_UNQUOTED([GVC_LIBRARY], ["$gvc_library"], [The name by which to load libgvc.])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka is missing (Debian package: libcmocka-dev): make check needs it])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile explain-plan.pc])
AC_OUTPUT
