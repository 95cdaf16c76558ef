"""Training and bulk extraction as durable jobs."""
