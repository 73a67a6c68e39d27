"""From a file to its cases: open it, find the columns, and decide what each cell means."""
