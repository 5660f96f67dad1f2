#include "mpi/quota.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

/* A limit file holds "max", a number, or a quota and the period to divide it by. */
static uint64_t read_limit(const char *path) {
    char text[64] = "", *rest = NULL;
    FILE *file = fopen(path, "r");
    if (!file) return UINT64_MAX;
    uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, &rest, 10) : 0;
    fclose(file);
    if (!limit) return UINT64_MAX;
    return spr_divide_up(limit, spr_max(strtoull(rest, NULL, 10), 1));
}

/* A group is bound by its ancestors' limits too. */
static uint64_t least_on_path(const char *root, const char *mount, char *group, const char *name) {
    uint64_t least = UINT64_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s/%s", root, mount, group, name);
        least = spr_min(least, read_limit(path));
    }
    return least;
}

/* Lines read "ID:CONTROLLERS:GROUP"; version 2 of the interface has no controllers there. */
static uint64_t group_limit(spr_cgroup_files files, const char *controller, const char *mount,
                            const char *name) {
    FILE *file = fopen(files.membership, "r");
    if (!file) return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *found = strstr(line, controller);
        if (found) least = spr_min(least, least_on_path(files.root, mount, found + strlen(controller), name));
    }
    fclose(file);
    return least;
}

static uint64_t environment_number(const char *name) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

uint64_t spr_quota_memory(spr_cgroup_files files) {
    uint64_t megabytes = environment_number("SLURM_MEM_PER_NODE");
    if (!megabytes)
        megabytes = environment_number("SLURM_MEM_PER_CPU") * environment_number("SLURM_CPUS_ON_NODE");
    uint64_t groups = spr_min(group_limit(files, "0::", "", "memory.max"),
                              group_limit(files, ":memory:", "/memory", "memory.limit_in_bytes"));
    return megabytes ? spr_min(groups, megabytes << 20) : groups;
}

uint64_t spr_quota_processors(spr_cgroup_files files) {
    uint64_t granted = environment_number("SLURM_CPUS_ON_NODE"),
             groups = group_limit(files, "0::", "", "cpu.max");
    return granted ? spr_min(groups, granted) : groups;
}
