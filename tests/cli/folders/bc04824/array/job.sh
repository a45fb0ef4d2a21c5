#!/bin/sh
cd /srv/lab || exit 1
exec /usr/local/bin/reversi tournament random greedy-flip --sizes=4 --games=4 --seed 1 \
  --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/2" \
  --out /srv/lab/array/"shard-$SLURM_ARRAY_TASK_ID"
