"""The HTTP service: thin routes, schemas and errors."""
