"""Sign-ups. A change here needs a migration."""
