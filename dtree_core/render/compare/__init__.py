"""Two trees side by side, in words and charts."""
