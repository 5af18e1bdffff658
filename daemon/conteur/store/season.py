"""Experience across games. A change here needs a migration."""
