"""What can be taken away: a tree as text, rules, JSON or Python, and a table as a file."""
