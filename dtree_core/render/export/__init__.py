"""A tree to take away: as text, rules, JSON, Python or a handout."""
