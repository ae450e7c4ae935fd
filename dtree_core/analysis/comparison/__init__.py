"""Two trees of one table: where they part, and the rule that parts them."""
