"""Joins the parts: collect, route, read, decide, narrate, deliver."""
