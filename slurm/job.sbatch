#!/bin/bash@LOGIN@
# Written by 'sprague submit'. Submitting it again goes on from the last checkpoint.
#SBATCH --requeue
#SBATCH --open-mode=append
@OPTIONS@
@MODULES@
start=(@LAUNCHER@)
command=(@COMMAND@)

# In the background, so that a warning sent to this script can be passed on.
"${start[@]}" "${command[@]}" &
launcher=$!
trap 'warned=yes; kill -USR1 "$launcher"' USR1
warned=yes
while [ -n "$warned" ]; do
    warned=
    wait "$launcher"
    status=$?
done

# Status 75: it has saved some progress, and has more to do. A task of an array requeues only itself.
if [ "$status" = 75 ]; then
    job=${SLURM_ARRAY_JOB_ID:+${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID}
    scontrol requeue "${job:-$SLURM_JOB_ID}"
fi
exit "$status"
