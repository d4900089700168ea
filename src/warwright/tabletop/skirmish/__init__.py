"""Units whose models move one by one."""
