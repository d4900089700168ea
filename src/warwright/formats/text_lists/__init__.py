"""Army lists as players paste them from other builders."""
