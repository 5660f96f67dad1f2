/* What control groups and SLURM allow this process, whatever the machine has. */
#pragma once

#include <stdint.h>

/* Where the kernel describes the groups; tests point these at recorded ones. */
typedef struct spr_cgroup_files {
    const char *membership, *root;
} spr_cgroup_files;

#define SPR_CGROUP_FILES ((spr_cgroup_files){"/proc/self/cgroup", "/sys/fs/cgroup"})

/* Bytes for all the job's processes on this node, or UINT64_MAX. */
uint64_t spr_quota_memory(spr_cgroup_files files);

/* Processors' worth of time, rounded up, or UINT64_MAX. */
uint64_t spr_quota_processors(spr_cgroup_files files);
