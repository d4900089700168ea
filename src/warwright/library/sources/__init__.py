"""One module for each kind of file that units come from. Each gives an `Army`."""
