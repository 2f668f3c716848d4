"""What lets many nodes run one site: time, membership, chores, follow-ups and worker pools."""
