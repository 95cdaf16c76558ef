"""The service: its settings, database, jobs, HTTP API and web console."""
