/* A tool of the build, which writes a file of weights as C: embed NAME INPUT OUTPUT. */
#include <stdio.h>
#include <stdlib.h>

static FILE *open_or_exit(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

int main(int count, char **arguments)
{
    if (count != 4)
        return EXIT_FAILURE;
    FILE *in = open_or_exit(arguments[2], "rb"), *out = open_or_exit(arguments[3], "w");
    fputs("#include \"network/network.h\"\n\nstatic _Alignas(ER_ALIGNMENT) const uint8_t bytes[] = {", out);
    for (int byte, written = 0; (byte = getc(in)) != EOF; written++)
        fprintf(out, written % 32 ? "%d," : "\n%d,", byte);
    fprintf(out, "};\n\nconst ErWeights %s = {bytes, sizeof bytes};\n", arguments[1]);
    int failed = ferror(in) | ferror(out);
    failed |= fclose(in) | fclose(out);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
