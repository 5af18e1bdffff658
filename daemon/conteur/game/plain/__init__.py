"""A ready base for plain games of nights and days. Authors reach it through `conteur.rulekit`."""
