"""What all rule sets share. Imports nothing else of Conteur's."""
