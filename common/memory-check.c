#include "memory-check.h"

#include <glib/gi18n.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

#define UNKNOWN UINT64_MAX

/* The number after `key` in one of Linux's files of figures, times `unit`. */
static uint64_t read_figure(const char *folder, const char *file, const char *key, uint64_t unit, uint64_t otherwise)
{
    g_autofree char *path = g_build_filename(folder, file, NULL), *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    if (!found)
        return otherwise;
    char *end;
    uint64_t figure = g_ascii_strtoull(found + strlen(key), &end, 10);
    return end == found + strlen(key) ? otherwise : figure * unit;
}

static uint64_t left_of(uint64_t limit, uint64_t used)
{
    return limit == UNKNOWN ? UNKNOWN : limit - MIN(limit, used);
}

static uint64_t left_in_machine(void)
{
    uint64_t available = read_figure("/proc", "meminfo", "MemAvailable:", 1024, UNKNOWN);
    return available == UNKNOWN ? UNKNOWN : available + read_figure("/proc", "meminfo", "SwapFree:", 1024, 0);
}

static uint64_t left_in_process(void)
{
    uint64_t left = UNKNOWN;
#ifdef G_OS_UNIX
    static const struct {
        int resource;
        const char *used;
    } limits[] = {{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
            continue;
        uint64_t here = left_of(limit.rlim_cur, read_figure("/proc/self", "status", limits[i].used, 1024, 0));
        left = MIN(left, here);
    }
#endif
    return left;
}

/* The files of one version of control groups. Cached files count as free, as the kernel gives them up. */
typedef struct {
    const char *controller, *mount, *limit, *used, *active_cache, *inactive_cache;
} GroupFiles;

static uint64_t left_in_group(const GroupFiles *files, const char *group)
{
    g_autofree char *folder = g_build_filename(files->mount, group, NULL);
    uint64_t limit = read_figure(folder, files->limit, "", 1, UNKNOWN), left = UNKNOWN;
    if (limit != UNKNOWN) {
        uint64_t cached = read_figure(folder, "memory.stat", files->active_cache, 1, 0) +
                          read_figure(folder, "memory.stat", files->inactive_cache, 1, 0);
        left = left_of(limit, left_of(read_figure(folder, files->used, "", 1, 0), cached));
    }
    g_autofree char *parent = g_path_get_dirname(group);
    uint64_t above = g_str_equal(parent, group) ? UNKNOWN : left_in_group(files, parent);
    return MIN(left, above);
}

static uint64_t left_in_groups(void)
{
    static const GroupFiles versions[] = {
        {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "\nactive_file", "\ninactive_file"},
        {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "\ntotal_active_file",
         "\ntotal_inactive_file"},
    };
    g_autofree char *groups = NULL;
    uint64_t left = UNKNOWN;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    for (size_t i = 0; groups && i < G_N_ELEMENTS(versions); i++) {
        const char *line = strstr(groups, versions[i].controller);
        if (!line)
            continue;
        line += strlen(versions[i].controller);
        g_autofree char *group = g_strndup(line, strcspn(line, "\n"));
        uint64_t here = left_in_group(&versions[i], group);
        left = MIN(left, here);
    }
    return left;
}

uint64_t memory_at_hand(void)
{
    uint64_t machine = left_in_machine(), process = left_in_process(), groups = left_in_groups();
    return MIN(machine, MIN(process, groups));
}

gboolean check_memory(int width, int height, const ErSettings *settings, uint64_t own_bytes, GError **error)
{
    uint64_t needed = er_memory_needed(width, height, settings) + own_bytes, at_hand = memory_at_hand();
    gboolean too_large = MAX(width, height) > ER_MAX_SIDE || (int64_t)width * height > ER_MAX_PIXELS;
    if (!too_large && needed <= at_hand)
        return TRUE;

    g_autofree char *needed_text = g_format_size(needed), *at_hand_text = g_format_size(at_hand);
    if (too_large)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, _("%s: it is %d x %d pixels, and would need %s of memory"),
                    _(er_status_message(ER_TOO_LARGE)), width, height, needed_text);
    else
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                    _("A picture of %d x %d pixels needs %s of memory, and only %s is at hand"), width, height,
                    needed_text, at_hand_text);
    return FALSE;
}
