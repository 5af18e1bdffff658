"""The rule sets. Each is found through the `conteur.rules` entry point, as an outsider's would be."""
