"""Getting in: writing the config, and trying everything that it names."""
