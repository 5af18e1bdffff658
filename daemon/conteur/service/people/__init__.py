"""Who is who: members, game masters and hosts, their names and their proofs."""
