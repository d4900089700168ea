"""The HTTP routes, which run in the server's process. Each hands its work to a task."""
