/* A bot that makes the first legal move, and needs no interpreter. Its arguments make it misbehave. */
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <process.h>
#include <windows.h>
#endif

static char line[1 << 20];

int main(int count, char **arguments) {
#ifdef _WIN32
    const char *mode = count > 1 ? arguments[1] : "";
    if (!strcmp(mode, "sleep")) Sleep(60000);
    if (!strcmp(mode, "crash-with-a-child")) {
        _spawnl(_P_NOWAIT, arguments[0], "bot", "sleep", NULL);
        return 3;
    }
    /* As a spreadsheet does. */
    if (!strcmp(mode, "hold")) {
        puts(fopen(arguments[2], "r") ? "holding" : "failed");
        fflush(stdout);
    }
#endif
    while (fgets(line, sizeof line, stdin)) {
        char *legal = strstr(line, "\"legal\":[");
        if (!legal) continue;
        strchr(legal, '}')[1] = 0;
        puts(strchr(legal, '{'));
        fflush(stdout);
    }
    return 0;
}
