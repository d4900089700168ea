"""The work behind the routes: plain functions, which run in worker processes."""
