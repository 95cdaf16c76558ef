"""Training, evaluation and bulk extraction as durable jobs."""
