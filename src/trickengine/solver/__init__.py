"""Perfect play with all cards open: two quick searches on bit masks, and a general one."""
