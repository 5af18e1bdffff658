"""Where members want their reminders. A change here needs a migration."""
