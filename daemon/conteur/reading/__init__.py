"""Text in, meaning out: red names, orders, introductions and mail."""
