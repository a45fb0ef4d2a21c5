/* Preloaded into a command, this stands in for a failing machine. DISTURB says how:
 *
 *   kill N    ends the process outright at its Nth fsync, which comes before and after each file takes its name
 *   full N    fails that fsync and all later ones, as a full disk does
 *   log       prints the path and length of all that is synced
 *   nolocks   has no file locks, like many cluster file systems
 */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_asked(const char *what) { return strncmp(getenv("DISTURB"), what, strlen(what)) == 0; }

int fsync(int file) {
    static int calls;
    int is_due = (is_asked("kill") || is_asked("full")) && ++calls >= atoi(getenv("DISTURB") + 4);
    if (is_due && is_asked("kill")) {
        raise(SIGKILL);
    }
    if (is_asked("log")) {
        char link[64], path[4096] = "";
        struct stat status;
        snprintf(link, sizeof link, "/proc/self/fd/%d", file);
        if (readlink(link, path, sizeof path - 1) > 0 && fstat(file, &status) == 0) {
            fprintf(stderr, "%s %lld\n", path, (long long)status.st_size);
        }
    }
    errno = ENOSPC;
    return is_due ? -1 : 0;
}

int flock(int file, int operation) {
    errno = ENOLCK;
    return is_asked("nolocks") ? -1 : (int)syscall(SYS_flock, file, operation);
}
