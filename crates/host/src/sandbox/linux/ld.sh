#!/bin/sh
# The linker, as compilers find it in the sandbox. The real one makes its program executable with chmod, which does
# nothing here. A new copy of an executable file is executable, so the program is poured into a copy of this script.
unset COMPILER_PATH
linker=ld
[ "$COLLECT_GCC" ] && linker=$("$COLLECT_GCC" -print-prog-name=ld)
"$linker" "$@" || exit
program=a.out
for argument; do
    [ "$previous" = -o ] && program=$argument
    previous=$argument
done
if [ -f "$program" ] && [ ! -x "$program" ]; then
    cp -- "$0" "$program.$$" && cat -- "$program" >"$program.$$" && mv -- "$program.$$" "$program"
fi
