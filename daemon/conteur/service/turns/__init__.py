"""What time does to a turn: reminders, excuses, doubts, default answers and the deadline."""
