"""Running tasks in other processes or on a cluster, with progress, checkpoints and cancelling."""
