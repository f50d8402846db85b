"""One small language for computed columns and the row filter. Nothing is evaluated as Python."""
