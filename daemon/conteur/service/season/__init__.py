"""Experience across games: the ledger, the ranking post and the profile field."""
